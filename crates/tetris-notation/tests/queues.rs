//! Queues and patterns.

use std::collections::BTreeSet;

use proptest::prelude::*;
use rstest::rstest;
use tetris_geometry::Piece::{self, I, O, S, T, Z};
use tetris_notation::{
    PatternProblem, QueueNotice, QueueProblem, parse_pattern, parse_patterns, parse_queues,
};
use tetris_oracle::seeded;

#[rstest]
#[case("TIO\nSZ", false)]
#[case("\u{feff}t, i, o,,\r\n\r\n# note\r\n\"s z\" # note\r\n", false)]
#[case("[\"T\",\"I\",\"O\"]\rS;Z", false)]
#[case("[\n \"T\",\n \"I\",\n \"O\"\n]\n[S, Z]", false)]
#[case("\"T\",\"\",\"I\",\"O\"\n[\"SZ\"]", false)]
#[case("#Q=[T](I)O\n#Q=[](S)Z;done", false)]
#[case("2/4 (50.00%)\nTIO\nSZ", false)]
#[case("\u{fffd}TIO\u{fffd}\nSZ", false)]
#[case("queue\nTIO\nSZ", true)]
fn the_same_queues(#[case] text: &str, #[case] title: bool) {
    let found = parse_queues(text).unwrap();
    assert_eq!(
        (found.queues, found.notices == [QueueNotice::TitleSkipped]),
        (vec![vec![T, I, O], vec![S, Z]], title)
    );
}

#[rstest]
#[case("TIXO\nSZ", QueueProblem::NotAPiece('X'))]
#[case("T1O\nSZ", QueueProblem::NotAPiece('1'))]
#[case("Queue number one: TIOSZ\nSZ", QueueProblem::NotAPiece('Q'))]
#[case("queue", QueueProblem::Empty)]
#[case("[LO]OOOO", QueueProblem::Pattern)]
#[case("O[L,O]", QueueProblem::Pattern)]
#[case("[L,O]O", QueueProblem::Pattern)]
#[case("*p7", QueueProblem::Pattern)]
#[case("[\"IIO\",\"OO\"]", QueueProblem::SeveralLists)]
#[case("[[I],[O]]", QueueProblem::SeveralLists)]
#[case("#Q=[T]IO", QueueProblem::BadQuiz)]
#[case("[I,O\nT", QueueProblem::UnclosedBracket)]
fn bad_queues(#[case] text: &str, #[case] problem: QueueProblem) {
    assert_eq!(parse_queues(text).unwrap_err().problem, problem);
}

#[rstest]
#[case("T", 1, 1)]
#[case("i, *P4", 840, 5)]
#[case("*!", 5040, 7)]
#[case("[SZ][^T]", 12, 2)]
#[case("[szlj]p2*", 84, 3)]
#[case("*****", 16807, 5)]
fn patterns(#[case] text: &str, #[case] total: usize, #[case] len: usize) {
    let pattern = parse_pattern(text).unwrap();
    assert_eq!((pattern.total(), pattern.queue_len()), (total, len));
    assert_eq!(BTreeSet::from_iter(pattern.pieces().chunks(len)).len(), total);
}

#[rstest]
#[case("", PatternProblem::Unexpected)]
#[case("*p", PatternProblem::Unexpected)]
#[case("*p8", PatternProblem::BadDraw(7))]
#[case("*p0", PatternProblem::BadDraw(7))]
#[case("*p7{T<}", PatternProblem::BadCondition)]
#[case("*p7{T<I", PatternProblem::Unclosed('}'))]
#[case("*p7{T=2}", PatternProblem::NoQueue)]
#[case("<queues.txt>", PatternProblem::File)]
#[case(&"(".repeat(100_000), PatternProblem::TooDeep)]
#[case(&format!("*p7{{{}T=1}}", "!".repeat(100_000)), PatternProblem::TooDeep)]
#[case(&format!("*p7{{/{}/}}", "T".repeat(257)), PatternProblem::LongRegex)]
#[case("[^IOTLJSZ]", PatternProblem::EmptySet)]
#[case("*!*!", PatternProblem::TooLarge)]
#[case("*p4\nI,*p4", PatternProblem::Several)]
fn bad_patterns(#[case] text: &str, #[case] problem: PatternProblem) {
    assert_eq!(parse_pattern(text).unwrap_err().problem, problem);
}

#[rstest]
#[case("I,I,\nO,O,O", QueueNotice::LinesNotJoined)]
#[case("I\nO", QueueNotice::OnePieceQueues)]
fn lines_that_may_be_one_queue(#[case] text: &str, #[case] notice: QueueNotice) {
    let found = parse_queues(text).unwrap();
    assert_eq!((found.queues.len(), found.notices), (2, vec![notice]));
}

#[test]
fn a_file_of_patterns() {
    let patterns = parse_patterns("# openers\r\n*p4\r\n\r\nT; [SZ] # last").unwrap();
    assert_eq!(Vec::from_iter(patterns.iter().map(|pattern| pattern.total())), [840, 1, 2]);
    assert_eq!(parse_patterns(&"*!\n".repeat(1000)).unwrap_err().problem, PatternProblem::TooLarge);
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn spans_lie_in_the_text(text in "[TIs*p!^2,\n#é\\[\\]]{0,12}|\\PC{0,12}") {
        let spans = [parse_pattern(&text).err().map(|it| it.span), parse_queues(&text).err().map(|it| it.span)];
        prop_assert!(spans.into_iter().flatten().all(|span| text.get(span).is_some()));
    }
}

#[test]
fn a_condition_keeps_the_queues_that_meet_it() {
    let all = parse_pattern("S,*p4").unwrap().pieces();
    let before = |queue: &[Piece], early: Piece, late: Piece| {
        let place = |piece| queue.iter().position(|&it| it == piece).unwrap_or(usize::MAX);
        place(early) < place(late)
    };
    let plain = |holds: &dyn Fn(&[Piece]) -> bool| {
        BTreeSet::from_iter(all.chunks(5).filter(|it| holds(it)).map(Vec::from))
    };
    let read =
        |text| BTreeSet::from_iter(parse_pattern(text).unwrap().pieces().chunks(5).map(Vec::from));
    assert_eq!(read("S,*p4{T<S}"), plain(&|queue| before(&queue[1..], T, S)));
    assert_eq!(read("(S,*p4){S=1}"), plain(&|queue| !queue[1..].contains(&S)));
    assert_eq!(read("S,*p4{1-3:T=1}"), plain(&|queue| queue[2..4].contains(&T)));
    assert_eq!(read("S,*p4{/O$/}"), plain(&|queue| queue[4] == O));
}
