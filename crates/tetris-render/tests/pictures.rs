//! Pictures of the challenge's games, read back or decoded.

use proptest::prelude::*;
use rstest::rstest;
use tetris_engine::Board;
use tetris_geometry::Width;
use tetris_notation::{parse_board, parse_moves};
use tetris_oracle::{Rng, random_grid, seeded};
use tetris_render::{Clip, Format, RenderError, Style, write_shapes_text};

const TETRIS: &str = "O00,T24,S02,T01,L00,Z03,O07,L06,I05,I19";

fn play(mut clip: Clip, moves: &str) -> Clip {
    for mv in parse_moves(moves).unwrap() {
        clip.play(mv).unwrap();
    }
    clip
}

fn clip(moves: &str) -> Clip {
    play(Clip::new(Board::default()), moves)
}

fn bytes(clip: &Clip, format: Format, style: &Style) -> Vec<u8> {
    let mut bytes = Vec::new();
    clip.write(format, style, &mut bytes).unwrap();
    bytes
}

fn text(clip: &Clip, format: Format, style: &Style) -> String {
    String::from_utf8(bytes(clip, format, style)).unwrap()
}

#[rstest]
#[case("example_1", "O00,T24")]
#[case("example_2", "O00,T24,S02,T01,L00,Z03,O07,L06,I05")]
fn final_boards(#[case] name: &str, #[case] moves: &str) {
    insta::assert_snapshot!(name, text(&clip(moves), Format::Text, &Style::default()), moves);
}

#[rstest]
fn the_five_cases(#[values(1, 2, 3, 4, 5)] number: usize) {
    let fixture = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/challenge.txt");
    let cases = std::fs::read_to_string(fixture).unwrap();
    // Each move list stands in quotes.
    let moves = cases.split('"').nth(2 * number - 1).unwrap().replace(['\r', '\n'], "");
    let board = text(&clip(&moves), Format::Text, &Style::default());
    insta::assert_snapshot!(format!("case_{number}"), board, &moves);
}

#[test]
fn orientations() {
    let mut chart = Vec::new();
    write_shapes_text(None, &mut chart).unwrap();
    insta::assert_snapshot!(String::from_utf8(chart).unwrap());
}

#[test]
fn the_last_two_steps() {
    let mut style = Style::default();
    style.steps = true;
    let clip = play(Clip::new(Board::default()).only_moves(9..=10), TETRIS);
    insta::assert_snapshot!(text(&clip, Format::Text, &style));
}

#[rstest]
fn comments_stay_text(#[values(Format::Text, Format::Svg, Format::Html)] format: Format) {
    let mut clip = clip("O00");
    clip.comment("</script><b>\u{1b}[2J");
    let picture = text(&clip, format, &Style::default());
    assert!(picture.contains("2J") && !picture.contains('\u{1b}'));
    assert!(format == Format::Text || !picture.contains("</script><b>"));
}

#[test]
fn a_tall_stack_is_refused_but_a_few_of_its_rows_are_drawn() {
    let tower = clip(&"I10,".repeat(7000));
    let mut style = Style::default();
    let mut written = Vec::new();
    let refusal = tower.write(Format::Svg, &style, &mut written);
    assert!(matches!(refusal, Err(RenderError::TooManyCells(_))) && written.is_empty());

    style.rows = Some(27_999..28_009);
    let part = text(&tower, Format::Text, &style);
    assert!(part.starts_with("|I.........|\n+~"));
    assert!(parse_board(&part).is_err());
}

#[cfg(all(feature = "gif", feature = "png"))]
#[test]
fn images_show_the_final_board() {
    use tetris_geometry::{Block, Piece};

    /// The letter that the colour at each cell's centre stands for.
    fn read(pixels: &[u8], table: &[u8], width: usize) -> String {
        let cell = width / 11;
        let letter = |x: usize, y: usize| {
            let colour = &table[3 * usize::from(pixels[y * cell * width + x * cell])..][..3];
            let colour_of = |piece| Style::default().theme.palette.colour(Block::Piece(piece)).0;
            Piece::ALL.into_iter().find(|&it| colour_of(it) == colour).map_or('.', Piece::letter)
        };
        let rows = (1..pixels.len() / width / cell)
            .map(|y| String::from_iter((1..11).map(|x| letter(x, y))));
        parse_board(&Vec::from_iter(rows).join("/")).unwrap().to_string()
    }

    let clip = clip(&format!("{TETRIS},O00,T24"));
    let png = bytes(&clip, Format::Png, &Style::default());
    let mut reader = png::Decoder::new(std::io::Cursor::new(png)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut pixels).unwrap().width as usize;
    let table = reader.info().palette.clone().unwrap();
    assert_eq!(read(&pixels, &table, width), "OO...T..../OO..TTT...");

    let gif = bytes(&clip, Format::Gif, &Style::default());
    let mut decoder = gif::Decoder::new(&gif[..]).unwrap();
    let width = usize::from(decoder.width());
    let table = decoder.global_palette().unwrap().to_vec();
    let mut screen = vec![0; width * usize::from(decoder.height())];
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        for (line, y) in frame.buffer.chunks(frame.width.into()).zip(usize::from(frame.top)..) {
            screen[y * width + usize::from(frame.left)..][..line.len()].copy_from_slice(line);
        }
    }
    assert_eq!(read(&screen, &table, width), "OO...T..../OO..TTT...");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn framed_boards_read_back(seed: u64, width in 1_usize..130, rows in 0_u32..6) {
        let grid = random_grid(&mut Rng::new(seed), Width::new(width).unwrap(), rows, 60);
        let board = Board::from_grid(&grid).unwrap();
        let picture = text(&Clip::new(board.clone()), Format::Text, &Style::default());
        prop_assert_eq!(parse_board(&picture), Ok(board.to_grid()));
    }
}
