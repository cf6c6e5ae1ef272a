//! Boards in each form that people bring.

use proptest::prelude::*;
use rstest::rstest;
use tetris_geometry::Width;
use tetris_notation::{BoardProblem, parse_board, parse_board_file};
use tetris_oracle::{Rng, grid, random_grid, seeded};

#[rstest]
fn the_same_board(
    #[values(
        "T.../####/##..",
        "..../t___/XXXX/xx__/",
        "\u{feff}T...\r\n####\r\n\r\n##..\r\n",
        "T...\r####\r##..",
        "```text\nT...\n####\n##..\n```",
        "4\nT___\nXXXX\nXX__\n",
        "#opener\n4 # lines\n#XXXX\nT___ #top\nXXXX\nXX__\n",
        "#v115@vhAAgH\nT.../####/##..",
        "{\"lines\":0,\"height\":3,\"rows\":[\"T...\",\"####\",\"##..\"]}",
        "4\nT...\n####\n##..",
        "# my list\n  T...  \n####\n##..",
        "T.../GGg*/**..",
        "```JSON\n{\"note\": \"\\\"rows\\\":[]\", \"a\": {\"rows\": [\"T...\", \"\\u0023###\", \"##..\"]}}\n```",
        "T . . .\n# # # #\n# # . .",
        "“T.../####/##..”",
        "[\"T...\", \"####\",\n \"##..\"]",
        "|T...|\n|####|\n|##..|\n+----+\n 0123\n0 lines, height 3\n"
    )]
    text: &str,
) {
    assert_eq!(parse_board(text), Ok(grid("T.../####/##..")));
}

#[rstest]
fn as_other_programs_print_it(
    #[values(
        "  ##      \n #########\n###  #####",
        "  ##\n #########\n###  #####\n",
        "          \n          \n  ##      \n #########\n###  #####\n",
        "  ##       \n ######### \n###  ##### ",
        "  ##      / #########/###  #####",
        "[\"  ##      \", \" #########\",\n \"###  #####\"]",
        "    # #\n  # # # # # # # # #\n# # #     # # # # #",
        "0011000000\n0111111111\n1110011111",
        "0011000000/0111111111/1110011111",
        "0033000000\n0111122777\n5550044446\n0123456789",
        "0,0,1,1,0,0,0,0,0,0\n0,1,1,1,1,1,1,1,1,1\n1,1,1,0,0,1,1,1,1,1",
        "0; 0; 1; 1; 0; 0; 0; 0; 0; 0;\n0;1;1;1;1;1;1;1;1;1;\n1;1;1;0;0;1;1;1;1;1;",
        "0 0 1 1 0 0 0 0 0 0\n0 1 1 1 1 1 1 1 1 1\n1 1 1 0 0 1 1 1 1 1",
        ",,X,X,,,,,,\n,X,X,X,X,X,X,X,X,X\nX,X,X,,,X,X,X,X,X",
        "\t\t#\t#\t\t\t\t\t\t\n\t#\t#\t#\t#\t#\t#\t#\t#\t#\n#\t#\t#\t\t\t#\t#\t#\t#\t#",
        "[[0,0,1,1,0,0,0,0,0,0],[0,1,1,1,1,1,1,1,1,1],[1,1,1,0,0,1,1,1,1,1]]",
        "[0, 0, 1, 1, 0, 0, 0, 0, 0, 0]\n[0, 1, 1, 1, 1, 1, 1, 1, 1, 1]\n[1, 1, 1, 0, 0, 1, 1, 1, 1, 1]",
        "[[0. 0. 1. 1. 0. 0. 0. 0. 0. 0.]\n [0. 1. 1. 1. 1. 1. 1. 1. 1. 1.]\n [1. 1. 1. 0. 0. 1. 1. 1. 1. 1.]]",
        "array([[0,0,1,1,0,0,0,0,0,0],\n [0,1,1,1,1,1,1,1,1,1],\n [1,1,1,0,0,1,1,1,1,1]], dtype=uint8)",
        "[\"0011000000\", \"0111111111\", \"1110011111\"]",
        "{\"height\": 3.0, \"rows\": [[0,0,1,1,0,0,0,0,0,0], \" #########\", \"1110011111\"]}",
        "┌──────────┐\n│          │\n│  ##      │\n│ #########│\n│###  #####│\n└──────────┘",
        "│..##......│\n│.#########│\n│###..#####│",
        "| . . # # . . . . . . |\n| . # # # # # # # # # |\n| # # # . . # # # # # |",
        "|     # #             |\n|   # # # # # # # # # |\n| # # #     # # # # # |",
        "║0011000000║\n║0111111111║\n║1110011111║\n╚══════════╝"
    )]
    text: &str,
) {
    for line_end in ["\n", "\r\n"] {
        let board = parse_board(&text.replace('\n', line_end));
        assert_eq!(board, Ok(grid("..##....../.#########/###..#####")));
    }
}

#[rstest]
#[case(" ##\n## ", None, ".##/##.")]
#[case("###\n#####", None, "###......./#####.....")]
#[case("#  LLL  ##\n#  L    ##", None, "#..LLL..##/#..L....##")]
#[case(" ###\n ###", Some(4), ".###/.###")]
#[case("######\n######", Some(10), "######..../######....")]
#[case("10\n11", None, "#./##")]
fn the_walls_of_a_board(#[case] text: &str, #[case] width: Option<usize>, #[case] rows: &str) {
    let width = width.map(|columns| Width::new(columns).unwrap());
    assert_eq!(parse_board_file(text, width).unwrap().grid, Some(grid(rows)));
}

#[rstest]
#[case("", BoardProblem::NoRows, 1, 1)]
#[case("##..\r\n#?..", BoardProblem::NotACell('?'), 2, 2)]
#[case("##..\n#  #", BoardProblem::NotACell(' '), 2, 2)]
#[case("##../#../....", BoardProblem::Ragged { row: 2, found: 3, expected: 4 }, 1, 6)]
#[case("|#.|\n+--+\n|.#|\n+--+", BoardProblem::OutsideFrame, 3, 1)]
#[case("##\n|#.|\n+--+", BoardProblem::OutsideFrame, 1, 1)]
#[case::cut_at_the_right("######\n######", BoardProblem::UnclearWidth(6), 1, 1)]
#[case::narrow_or_cut(" ###\n ###", BoardProblem::UnclearWidth(4), 1, 1)]
#[case::indented("    ####  ####\n    ###   ####", BoardProblem::UnclearWidth(14), 1, 1)]
#[case::heights("[4, 4, 3, 0, 0]", BoardProblem::OneList, 1, 2)]
#[case::flat(&"1,0,".repeat(20), BoardProblem::OneList, 1, 1)]
#[case::bits("1008\n1016", BoardProblem::NotACell('8'), 1, 1)]
#[case::floor_first(&format!("1100\n{}", "0000\n".repeat(19)), BoardProblem::UpsideDown, 1, 1)]
#[case::two_arrays("[[1,0],[1,1]]\n[[1,0],[1,1]]", BoardProblem::SeveralObjects, 1, 1)]
#[case("1100\nXX__", BoardProblem::NotACell('1'), 1, 1)]
#[case("#.\n#.\n\n.#\n.#", BoardProblem::SeveralBoards, 5, 1)]
#[case("##../##..\n\n###./###.", BoardProblem::SeveralBoards, 3, 1)]
#[case("{\"rows\":[]}\n{\"rows\":[]}", BoardProblem::SeveralObjects, 2, 9)]
#[case("{\"rows\":[\"#.\"]", BoardProblem::BadJson, 1, 1)]
#[case("4\nXXXX..____", BoardProblem::DotInFinderFile, 2, 1)]
#[case("{\"height\":2,\"rows\":[\"#.\"]}", BoardProblem::Partial, 1, 20)]
#[case("|#.|\n+~~+", BoardProblem::Partial, 2, 1)]
#[case(&".".repeat(1025), BoardProblem::TooWide(1025), 1, 1)]
fn problems(#[case] text: &str, #[case] why: BoardProblem, #[case] line: u64, #[case] column: u64) {
    let error = parse_board(text).unwrap_err();
    let excerpt = error.excerpt(text);
    assert_eq!((error.problem, excerpt.line, excerpt.column), (why, line, column));
}

#[rstest]
#[case("4", None)]
#[case("4 # lines\n#XXXXXXXX_", None)]
#[case("4\n####______", Some("####......"))]
#[case("4\nXXXX___XXX\n####___###", Some("####...###/####...###"))]
#[case("4\n##XX___XXX\nXXXX___XXX", Some("####...###/####...###"))]
#[case("4\n#__________\nXXXX___XXX", Some("####...###"))]
#[case("4\n####   ###", Some("####...###"))]
#[case("4\n XXXXXXXXX\n XXXXXXXXX", Some(".#########/.#########"))]
#[case("4\n1111000111", Some("####...###"))]
#[case("4\nX_________XX________", Some("#........./##........"))]
fn a_height_line(#[case] text: &str, #[case] rows: Option<&str>) {
    let file = parse_board_file(text, None).unwrap();
    assert_eq!((file.height, file.grid), (Some(4), rows.map(grid)));
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn printed_boards_read_back(seed: u64, width in 1_usize..30, percent in 0_usize..=100) {
        let grid = random_grid(&mut Rng::new(seed), Width::new(width).unwrap(), 5, percent);
        prop_assert_eq!(parse_board(&grid.to_string()), Ok(grid));
    }

    #[test]
    fn any_text_gives_a_board_or_a_printable_error(text in "[#._|+/ \n\\[,4é\u{1b}-]{0,40}|\\PC{0,40}") {
        match parse_board(&text) {
            Ok(grid) => prop_assert_eq!(parse_board(&grid.to_string()), Ok(grid)),
            Err(error) => prop_assert!(!error.excerpt(&text).text.contains(char::is_control)),
        }
    }
}
