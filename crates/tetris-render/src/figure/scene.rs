//! Flat shapes and words in their places. SVG and PNG both draw this, so they show the same.

use std::io::{self, Write};
use std::ops::{Add, Mul, Sub};

use crate::palette::SHADE;
use crate::panel::wrap;
use crate::{Rgb, Theme, svg};

/// The side of a cell, in pixels.
pub(super) const CELL: f64 = 28.0;
/// A generous width for a character, in either image's font.
const CHARACTER: f64 = 8.0;
const TEXT_LINE: f64 = 16.0;
/// A caption is wrapped to the width of its figure, but not below this many characters.
const SHORTEST_LINE: usize = 24;

/// A place in pixels, with `y` down the page.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Spot {
    pub(super) x: f64,
    pub(super) y: f64,
}

impl Add for Spot {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Spot {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Mul<f64> for Spot {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}

impl Spot {
    pub(super) fn length(self) -> f64 {
        (self.x * self.x + self.y * self.y).sqrt()
    }
}

/// A convex shape with four corners, which are listed around it.
#[derive(Clone, Copy)]
pub(super) struct Face {
    pub(super) corners: [Spot; 4],
    pub(super) fill: Rgb,
    pub(super) has_edge: bool,
}

pub(super) struct Label {
    pub(super) centre: Spot,
    pub(super) text: String,
    pub(super) ink: Rgb,
}

/// Later faces cover earlier ones, and labels cover all. Everything lies between 0 and `size`.
#[derive(Default)]
pub(super) struct Scene {
    pub(super) faces: Vec<Face>,
    pub(super) labels: Vec<Label>,
    pub(super) size: Spot,
}

impl Scene {
    /// The faces and labels, moved so that they touch the top and the left.
    pub(super) fn around(faces: Vec<Face>, labels: Vec<Label>) -> Self {
        let corners = || faces.iter().flat_map(|face| face.corners);
        let least = corners().reduce(|a, b| Spot { x: a.x.min(b.x), y: a.y.min(b.y) });
        let most = corners().reduce(|a, b| Spot { x: a.x.max(b.x), y: a.y.max(b.y) });
        let least = least.unwrap_or_default();
        let mut scene = Self::default();
        let unmoved = Self { faces, labels, size: most.unwrap_or_default() };
        scene.add(unmoved, Spot { x: -least.x, y: -least.y });
        scene
    }

    /// Takes in `other`, with its top left corner at `corner`.
    pub(super) fn add(&mut self, other: Self, corner: Spot) {
        for face in other.faces {
            self.faces.push(Face { corners: face.corners.map(|spot| spot + corner), ..face });
        }
        for label in other.labels {
            self.labels.push(Label { centre: label.centre + corner, ..label });
        }
        let end = other.size + corner;
        self.size = Spot { x: self.size.x.max(end.x), y: self.size.y.max(end.y) };
    }

    /// The scenes under each other, centred.
    pub(super) fn column(scenes: Vec<Self>, gap: f64) -> Self {
        let width = scenes.iter().map(|scene| scene.size.x).fold(0.0, f64::max);
        let mut column = Self::default();
        let mut y = 0.0;
        for scene in scenes {
            let x = ((width - scene.size.x) / 2.0).round();
            column.add(scene, Spot { x, y });
            y = column.size.y.ceil() + gap;
        }
        column
    }

    /// The scenes side by side and level at the bottom, in as many rows of `width` as they need.
    pub(super) fn rows(scenes: Vec<Self>, width: f64, gap: f64) -> Vec<Self> {
        let mut scenes = scenes.into_iter().peekable();
        let mut rows = Vec::new();
        while let Some(first) = scenes.next() {
            let mut used = first.size.x;
            let mut members = vec![first];
            while let Some(next) = scenes.next_if(|next| used + gap + next.size.x <= width) {
                used += gap + next.size.x;
                members.push(next);
            }
            let height = members.iter().map(|scene| scene.size.y).fold(0.0, f64::max);
            let mut row = Self::default();
            let mut x = 0.0;
            for scene in members {
                let y = (height - scene.size.y).round();
                row.add(scene, Spot { x, y });
                x = row.size.x.ceil() + gap;
            }
            rows.push(row);
        }
        rows
    }

    pub(super) fn with_caption(self, caption: &str, ink: Rgb) -> Self {
        let characters = SHORTEST_LINE.max((self.size.x / CHARACTER) as usize);
        let lines = wrap(caption, characters, usize::MAX);
        if lines.is_empty() {
            return self;
        }
        let lines = Vec::from_iter(lines.iter().map(|line| Self::of_words(line.trim_end(), ink)));
        Self::column(vec![self, Self::column(lines, 0.0)], TEXT_LINE / 2.0)
    }

    pub(super) fn of_words(text: &str, ink: Rgb) -> Self {
        let size = Spot { x: text.chars().count() as f64 * CHARACTER, y: TEXT_LINE };
        let centre = Spot { x: size.x / 2.0, y: size.y / 2.0 };
        let label = Label { centre, text: text.to_owned(), ink };
        Self { faces: Vec::new(), labels: vec![label], size }
    }

    pub(super) fn write_svg(
        &self,
        title: &str,
        theme: &Theme,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let Spot { x: width, y: height } = self.size;
        svg::open(width.ceil() as usize, height.ceil() as usize, &svg::escape(title), theme, out)?;
        for Face { corners, fill, has_edge } in &self.faces {
            let points = corners.map(|Spot { x, y }| format!("{x:.1},{y:.1}")).join(" ");
            write!(out, r#"<polygon points="{points}" fill="{fill}""#)?;
            if *has_edge {
                write!(out, r#" stroke="{SHADE}" stroke-width=".7" stroke-linejoin="round""#)?;
            }
            writeln!(out, "/>")?;
        }
        writeln!(out, r#"<g font-size="13" text-anchor="middle" dominant-baseline="central">"#)?;
        for Label { centre: Spot { x, y }, text, ink } in &self.labels {
            let text = svg::escape(text);
            writeln!(out, r#"<text x="{x:.1}" y="{y:.1}" fill="{ink}">{text}</text>"#)?;
        }
        writeln!(out, "</g></svg>")
    }
}
