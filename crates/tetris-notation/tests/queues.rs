//! Queues.

use proptest::prelude::*;
use rstest::rstest;
use tetris_geometry::Piece::{I, O, S, T, Z};
use tetris_notation::{Pattern, QueueNotice, QueueProblem, parse_queues};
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
#[case("I,I,\nO,O,O", QueueProblem::Wrapped)]
#[case("#Q=[T]IO", QueueProblem::BadQuiz)]
#[case("[I,O\nT", QueueProblem::UnclosedBracket)]
fn bad_queues(#[case] text: &str, #[case] problem: QueueProblem) {
    assert_eq!(parse_queues(text).unwrap_err().problem, problem);
}

#[rstest]
#[case("I\nO", &[QueueNotice::OnePieceQueues])]
#[case("I,I,\nO,O,O,", &[])]
fn lines_that_are_a_queue_each(#[case] text: &str, #[case] notices: &[QueueNotice]) {
    let found = parse_queues(text).unwrap();
    assert_eq!((found.queues.len(), &found.notices[..]), (2, notices));
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn spans_lie_in_the_text(text in "[TIs*p!^2,\n#é\\[\\]]{0,12}|\\PC{0,12}") {
        let spans = [text.parse::<Pattern>().err().map(|it| it.span), parse_queues(&text).err().map(|it| it.span)];
        prop_assert!(spans.into_iter().flatten().all(|span| text.get(span).is_some()));
    }
}
