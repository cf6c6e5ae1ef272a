//! A scene as a PNG.

use std::io::Write;

use png::{ColorType, Encoder};

use super::scene::{Face, Label, Scene, Spot};
use crate::palette::SHADE;
use crate::{RenderError, Rgb, font};

const MAX_PIXELS: u64 = 64_000_000;
/// An image of up to this many pixels is drawn at twice the size, which looks sharp on a slide.
const MAX_PIXELS_TO_DOUBLE: u64 = 4_000_000;
/// How much of a face with an edge is drawn in its colour, from its middle outwards.
const INSIDE_EDGE: f64 = 0.95;

struct Image {
    pixels: Vec<[u8; 3]>,
    width: usize,
    scale: usize,
}

pub(super) fn write_png(
    scene: &Scene,
    ground: Rgb,
    out: &mut dyn Write,
) -> Result<(), RenderError> {
    let pixels = (scene.size.x * scene.size.y) as u64;
    if pixels > MAX_PIXELS {
        return Err(RenderError::TooManyPixels(MAX_PIXELS));
    }
    let scale = if pixels <= MAX_PIXELS_TO_DOUBLE { 2 } else { 1 };
    let width = scene.size.x.ceil() as usize * scale;
    let height = scene.size.y.ceil() as usize * scale;
    let mut image = Image { pixels: vec![ground.0; width * height], width, scale };
    for face in &scene.faces {
        image.draw_face(face);
    }
    for label in &scene.labels {
        image.draw_label(label);
    }
    let mut encoder = Encoder::new(out, width as u32, height as u32);
    encoder.set_color(ColorType::Rgb);
    Ok(crate::png::encode(encoder, image.pixels.as_flattened())?)
}

impl Image {
    fn draw_face(&mut self, &Face { corners, fill, has_edge }: &Face) {
        if !has_edge {
            return self.fill(corners, fill);
        }
        // Opposite corners of a parallelogram have its middle between them.
        let middle = (corners[0] + corners[2]) * 0.5;
        let inwards = |corner| corner * INSIDE_EDGE + middle * (1.0 - INSIDE_EDGE);
        self.fill(corners, SHADE);
        self.fill(corners.map(inwards), fill);
    }

    /// Fills a convex shape line by line, between the places where its sides cross that line.
    fn fill(&mut self, corners: [Spot; 4], colour: Rgb) {
        let scale = self.scale as f64;
        let corners = corners.map(|corner| corner * scale);
        let top = corners.iter().map(|corner| corner.y).fold(f64::MAX, f64::min);
        let bottom = corners.iter().map(|corner| corner.y).fold(f64::MIN, f64::max);
        for line in top.round() as usize..bottom.round() as usize {
            let y = line as f64 + 0.5;
            let mut crossings = (0..4).filter_map(|side| {
                let from = corners[side];
                let to = corners[(side + 1) % 4];
                let share = (y - from.y) / (to.y - from.y);
                let x = from.x + share * (to.x - from.x);
                ((from.y <= y) != (to.y <= y)).then_some(x.round() as usize)
            });
            if let (Some(one), Some(other)) = (crossings.next(), crossings.next()) {
                self.pixels[line * self.width..][one.min(other)..one.max(other)].fill(colour.0);
            }
        }
    }

    /// The font has its size at the double scale. At the single one, four of its pixels make one.
    fn draw_label(&mut self, Label { centre, text, ink }: &Label) {
        let width = text.chars().count() * font::WIDTH;
        let left = ((2.0 * centre.x) as usize).saturating_sub(width / 2);
        let top = ((2.0 * centre.y) as usize).saturating_sub(font::HEIGHT / 2);
        for (right, down, share) in font::pixels(text) {
            let [x, y] = [left + right, top + down].map(|at| at * self.scale / 2);
            let percent = u16::from(share) * 100 / 255 / if self.scale == 2 { 1 } else { 3 };
            if let Some(pixel) = self.pixels.get_mut(y * self.width + x).filter(|_| x < self.width)
            {
                *pixel = Rgb(*pixel).mixed(*ink, percent).0;
            }
        }
    }
}
