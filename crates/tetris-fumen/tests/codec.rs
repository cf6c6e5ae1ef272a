//! The codec against the `fumen` crate, and on strings that are no game.

use fumen::{CellColor, Fumen, PieceType, RotationState};
use proptest::prelude::*;
use rstest::rstest;
use tetris_fumen::{Page, decode, encode, encode_game, read_game};
use tetris_geometry::{Block, Cell, Grid, Move, Piece, Turns, Width};
use tetris_oracle::{Plain, Rng, grid, random_game, random_grid, seeded};

fn grid_of(page: &fumen::Page) -> Grid {
    let mut grid = Grid::default();
    for (colours, row) in page.field.iter().zip(0..) {
        for (colour, column) in colours.iter().zip(0..).filter(|it| *it.0 != CellColor::Empty) {
            let block = format!("{colour:?}").parse().map_or(Block::Grey, Block::Piece);
            grid.set(Cell::new(column, row), Some(block));
        }
    }
    grid
}

fn square(x: u32, y: u32) -> Option<fumen::Piece> {
    Some(fumen::Piece { kind: PieceType::O, rotation: RotationState::North, x, y })
}

fn two_pages(change: fn(&mut fumen::Page)) -> String {
    let mut fumen = Fumen::default();
    fumen.add_page().piece = square(0, 0);
    change(fumen.add_page());
    fumen.encode()
}

#[rstest]
fn the_same_page(
    #[values(
        "v115@9gF8DeF8CeG8BeH8CeA8JeAgWEAa+VWC",
        "  m115@9gF8DeF8CeG8?\n BeH8CeA8JeAgWEAa+VWC\r\n",
        "\"d115@9gF8DeF8CeG8BeH8CeA8JeAgWEAa+VWC\",",
        "https://example.org/#?d=v115%409gF8DeF8Ce%3FG8BeH8CeA8JeAgWEAa%2BVWC&page=1"
    )]
    text: &str,
) {
    let pages = decode(text).unwrap();
    assert_eq!(pages.len(), 1);
    assert_eq!(pages[0].field, grid("######..../######...#/######..##/######...#"));
}

#[test]
fn version_110_has_21_rows() {
    // By the format: 200 empty cells (8 * 220 + 199), 1 grey (16 * 220), 19 empty, and no piece.
    assert_eq!(decode("v110@neA3ybAAA").unwrap()[0].field, grid("#........."));
}

#[rstest]
#[case("v105@vhAAgH", "a fumen starts with v115@ or v110@")]
#[case("v115@", "page 1 of the fumen: it is cut short")]
#[case("v115@vh!AgH", "'!' cannot be part")]
#[case("v115@vhBxSJAAA", "page 1 of the fumen: the piece lies over the edge")]
#[case(&two_pages(|page| page.piece = square(4, 3)), "page 2 of the fumen: O04@3 rests on nothing")]
#[case(&two_pages(|page| page.piece = square(1, 1)), "page 2 of the fumen: O01@1 overlaps")]
#[case(&two_pages(|page| page.field[0][9] = CellColor::Grey), "page 2 of the fumen: the field was edited")]
#[case("v115@RhA8IeB8HeC8GeAYJvhAAAA", "page 1 of the fumen: the field rises or is mirrored")]
#[case("v115@vhChOJhwBDtB#4", "there is no page 4")]
#[case("v115@vhChOJhwBDtB#3:2", "pages are chosen as in")]
fn no_game(#[case] text: &str, #[case] message: &str) {
    let error = read_game(text).unwrap_err().to_string();
    assert!(error.starts_with(message), "{error}");
}

#[rstest]
#[case("#Q=[](O)OT;done", "#Q=[](O)T;done")]
#[case("#Q=[](T)OI", "#Q=[T](I)")]
#[case("#Q=[O](T)", "#Q=[](T)")]
#[case("#Q=[](O);done", "done")]
#[case("<b>100% あ</b>", "<b>100% あ</b>")]
fn the_comment_after_an_o(#[case] first: &str, #[case] second: &str) {
    let mut fumen = Fumen::default();
    let page = fumen.add_page();
    page.piece = square(0, 0);
    page.comment = Some(first.to_owned());
    fumen.add_page().comment = None;
    let pages = decode(&fumen.encode()).unwrap();
    assert_eq!([&*pages[0].comment, &*pages[1].comment], [first, second]);
}

#[rstest]
#[case("", &[1, 2, 3])]
#[case("#2", &[2, 3])]
#[case("#1:2", &[1, 2])]
#[case("#:1", &[1])]
#[case(" #2 is the best", &[1, 2, 3])]
fn a_suffix_chooses_pages(#[case] suffix: &str, #[case] numbers: &[usize]) {
    let pages = decode(&format!("v115@vhChOJhwBDtB{suffix}")).unwrap();
    assert_eq!(Vec::from_iter(pages.iter().map(|page| page.number)), numbers);
}

#[test]
fn what_the_editors_read_is_read() {
    // By the format: 220 empty cells, 1 grey, and then 240 more where 19 are left.
    assert_eq!(decode("v115@bhA8vhAAgH").unwrap()[0].field, grid("#........."));
    assert_eq!(read_game("v115@vhAx+M").unwrap().1, ["I00".parse().unwrap()]);
    let page = decode("v115@bhF8NeZbH").unwrap().remove(0);
    assert_eq!((page.field, page.is_piece_off_field), (grid("######...."), true));
}

#[test]
fn what_the_format_cannot_hold_is_refused() {
    let tower = [Move::new(Piece::I, Turns::One, 0); 6];
    let refusal = |start: &Grid, moves| encode_game(start, moves).unwrap_err().to_string();
    assert!(refusal(&Grid::default(), &tower).starts_with("page 6 of the fumen: it needs more"));
    assert!(refusal(&grid("...."), &[]).contains("10 columns wide"));
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn any_pages_read_back(seed: u64, comments in prop::collection::vec("|#Q=\\[\\]\\(O\\)OT|[a% é🟥]{0,9}", 1..9)) {
        let mut rng = Rng::new(seed);
        let mut pages = Vec::new();
        for (comment, number) in comments.into_iter().zip(1..) {
            let percent = rng.pick(&[0, 0, 50, 100]);
            let mut page = Page::new(random_grid(&mut rng, Width::STANDARD, 3, percent));
            let mv = Move::new(rng.pick(&Piece::ALL), Turns::Zero, rng.below(6) as u16);
            page.piece = (rng.below(3) > 0).then(|| mv.at_row(3 + rng.below(18) as u32));
            [page.lock, page.rise, page.mirror] = [90, 10, 10].map(|percent| rng.below(100) < percent);
            page.garbage[rng.below(10)] = rng.pick(&[None, Some(Block::Grey)]);
            page.comment = comment.into();
            page.number = number;
            pages.push(page);
        }
        let text = encode(&pages).unwrap();
        prop_assert_eq!(&decode(&text).unwrap(), &pages);
        // That crate raises and mirrors a field even if its page does not lock.
        if pages.iter().all(|page| page.lock && !page.rise && !page.mirror) {
            let theirs = Fumen::decode(&text).unwrap().pages;
            prop_assert!(theirs.iter().map(grid_of).eq(pages.into_iter().map(|page| page.field)));
        }
    }

    #[test]
    fn written_games_read_back(seed: u64, rows in 0_u32..3, count in 0_usize..200) {
        let mut rng = Rng::new(seed);
        let start = Plain::new(&random_grid(&mut rng, Width::STANDARD, rows, 50)).to_grid();
        let moves = random_game(&mut rng, &start, count, 0);
        let text = encode_game(&start, &moves).unwrap();
        let (read_start, read_moves, _) = read_game(&text).unwrap();
        prop_assert_eq!((&read_start, read_moves.len()), (&start, count));

        let mut plain = Plain::new(&start);
        let pages = Fumen::decode(&text).unwrap().pages;
        for ((mv, read), page) in moves.iter().zip(read_moves).zip(pages) {
            prop_assert_eq!(mv.cells(0), read.cells(0));
            prop_assert_eq!(grid_of(&page), plain.to_grid());
            plain.play(read).unwrap();
        }
    }

    #[test]
    fn pages_agree_with_the_fumen_crate(seed: u64) {
        use {PieceType as P, RotationState as R};
        let mut rng = Rng::new(seed);
        let mut fumen = Fumen::default();
        for _ in 0..12 {
            let page = fumen.add_page();
            page.piece = Some(fumen::Piece {
                kind: rng.pick(&[P::I, P::O, P::T, P::L, P::J, P::S, P::Z]),
                rotation: rng.pick(&[R::North, R::East, R::South, R::West]),
                x: 2 + rng.below(6) as u32,
                y: 2 + rng.below(6) as u32,
            });
            page.garbage_row[rng.below(10)] = CellColor::Grey;
            page.field[rng.below(23)][rng.pick(&[0, 5])..][..5].fill(CellColor::T);
            // Unlike the editor, that crate raises and mirrors a page that does not lock.
page.lock = rng.below(4) > 0;
[page.rise, page.mirror] = [0; 2].map(|_| page.lock && rng.below(2) > 0);
        }
        for (ours, theirs) in decode(&fumen.encode()).unwrap().iter().zip(&fumen.pages) {
            prop_assert_eq!(&ours.field, &grid_of(theirs));
            prop_assert_eq!((ours.lock, ours.rise, ours.mirror), (theirs.lock, theirs.rise, theirs.mirror));
        }
    }

    #[test]
    fn any_string_gives_a_game_or_an_error(text in "v11[05]@(vh|7e)?[A-Za-z0-9+/?%]{0,30}|\\PC{0,20}@?") {
        if let Ok((start, moves, _)) = read_game(&text) {
            let mut plain = Plain::new(&start);
            prop_assert!(moves.into_iter().all(|mv| plain.play(mv).is_some()));
        }
    }
}
