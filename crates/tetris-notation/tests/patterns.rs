//! Patterns, their conditions and their limits, and expressions about leftovers.

use std::collections::BTreeSet;

use rstest::rstest;
use tetris_geometry::Piece::{self, I, O, S, T};
use tetris_notation::{Keep, ParseError, Pattern, PatternForm, PatternProblem};

fn parse_pattern(text: &str) -> Result<Pattern, ParseError<PatternProblem>> {
    text.parse()
}

fn in_brackets(depth: usize, text: &str) -> String {
    format!("{}{text}{}", "(".repeat(depth), ")".repeat(depth))
}

#[rstest]
#[case("T", 1, 1)]
#[case("i, *P4", 840, 5)]
#[case("*!", 5040, 7)]
#[case("[SZ][^T]", 12, 2)]
#[case("[szlj]p2*", 84, 3)]
#[case("*****", 16807, 5)]
#[case("[SSZ]!", 3, 3)]
#[case("[TI[LJ]]!", 12, 3)]
#[case("*p2 {T=1}", 12, 2)]
#[case("T *{T=1}", 6, 2)]
#[case("T,*{T=1}", 1, 2)]
#[case("T *p3{T=1}", 120, 4)]
#[case("[ ^T ] p 2 [SZ] !", 60, 4)]
#[case("[LLS]!{L L < [ S ]}", 1, 3)]
#[case("T*{T=1}", 6, 2)]
#[case(&format!("({}){{T>0}}", "T".repeat(32)), 1, 32)]
#[case(&format!("[{}]!", "T".repeat(32)), 1, 32)]
#[case(&format!("T{}", "{T=1}".repeat(40)), 1, 1)]
#[case(&in_brackets(8, &"T{T>0}".repeat(9)), 1, 9)]
#[case(&in_brackets(16, "T"), 1, 1)]
#[case(&format!("*{{/{}|T/}}", "I".repeat(254)), 1, 1)]
fn patterns(#[case] text: &str, #[case] total: usize, #[case] len: usize) {
    let pattern = parse_pattern(text).unwrap();
    assert_eq!(pattern.total(), total as u64);
    assert!(pattern.queues().all(|queue| queue.len() == len));
    assert_eq!(BTreeSet::from_iter(pattern.queues()).len(), total);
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
#[case("T)", PatternProblem::Unexpected)]
#[case("T()", PatternProblem::Unexpected)]
#[case("T,{T=1}", PatternProblem::Unexpected)]
#[case("*p7{T>I}", PatternProblem::BadCondition)]
#[case("[^T[TI]]!", PatternProblem::BadDraw(5))]
#[case(&"T".repeat(33), PatternProblem::TooLarge)]
#[case(&"*!".repeat(5), PatternProblem::TooLarge)]
#[case(&in_brackets(1, &"T".repeat(33)), PatternProblem::TooLarge)]
#[case(&format!("[{}]", "T".repeat(33)), PatternProblem::TooLarge)]
#[case(&format!("({}[TT]!){{T>0}}", "T".repeat(31)), PatternProblem::LargePart)]
#[case("*!*!{T=1}", PatternProblem::LargePart)]
#[case(&format!("[{}]", "[IJLOSTZ]".repeat(7)), PatternProblem::LargePart)]
#[case(&in_brackets(8, &"T{T>0}".repeat(10)), PatternProblem::TooDeep)]
#[case(&in_brackets(17, "T"), PatternProblem::TooDeep)]
fn bad_patterns(#[case] text: &str, #[case] problem: PatternProblem) {
    assert_eq!(parse_pattern(text).unwrap_err().problem, problem);
}

#[test]
fn a_file_of_patterns() {
    let patterns = parse_pattern("# openers\r\n*p4\r\n\r\nT; [SZ] # last").unwrap();
    assert_eq!(Vec::from_iter(patterns.iter().map(|pattern| pattern.total())), [840, 1, 2]);
}

#[test]
fn a_condition_keeps_the_queues_that_meet_it() {
    let all = parse_pattern("S,*p4").unwrap();
    let before = |queue: &[Piece], early: Piece, late: Piece| {
        let place = |piece| queue.iter().position(|&it| it == piece).unwrap_or(usize::MAX);
        place(early) < place(late)
    };
    let plain =
        |holds: &dyn Fn(&[Piece]) -> bool| BTreeSet::from_iter(all.queues().filter(|it| holds(it)));
    let read = |text| BTreeSet::from_iter(parse_pattern(text).unwrap().queues());
    assert_eq!(read("S,*p4{T<S}"), plain(&|queue| before(&queue[1..], T, S)));
    assert_eq!(read("(S,*p4){S=1}"), plain(&|queue| !queue[1..].contains(&S)));
    assert_eq!(read("S,*p4{1-3:T=1}"), plain(&|queue| queue[2..4].contains(&T)));
    assert_eq!(read("S,*p4{/O$/}"), plain(&|queue| queue[4] == O));
    let has = |queue: &[Piece], piece| queue[1..].contains(&piece);
    assert_eq!(read("S,*p4{!T=1}"), plain(&|queue| !has(queue, T)));
    // The joins bind equally, from left to right.
    let t_or_i = |queue: &[Piece]| has(queue, T) || has(queue, I);
    assert_eq!(read("S,*p4{T=1 || I=1 && O=1}"), plain(&|queue| t_or_i(queue) && has(queue, O)));
    assert_eq!(read("S,*p4{O=1 && (T=1 || I=1)}"), plain(&|queue| t_or_i(queue) && has(queue, O)));
}

#[test]
fn a_part_at_the_limit_is_listed_until_the_watcher_stops_it() {
    let at_the_limit = "[TIOLJ]".repeat(7) + &"[SZ]".repeat(6);
    assert_eq!(parse_pattern(&at_the_limit).unwrap().total(), 5_000_000);
    let mut heard = Vec::new();
    let mut watcher = |bytes| {
        heard.push(bytes);
        heard.len() < 3
    };
    let text = at_the_limit + "{S<7}";
    let stopped = Pattern::default().read_as(&text, PatternForm::File, &mut watcher);
    assert_eq!(stopped.unwrap_err().problem, PatternProblem::Stopped);
    assert_eq!(heard, [13; 3]);
}

#[test]
fn the_limit_on_a_set_with_repeats_counts_queues_and_not_pieces() {
    // There are 201,376 ways to pick 5 of 32 places, and so over six million pieces.
    let set = format!("[{}{}]!", "T".repeat(27), "I".repeat(5));
    assert_eq!(parse_pattern(&set).unwrap().total(), 201_376);
}

#[test]
fn inner_sets_may_give_1024_bags() {
    // So many choices between two pieces give one more bag than that: 8 x 8 x 16 in all.
    let inner = "[TI]".repeat(7) + &"[OL]".repeat(7) + &"[JS]".repeat(15);
    assert_eq!(parse_pattern(&format!("[{inner}]p1")).unwrap().total(), 6);
    let refused = parse_pattern(&format!("[{inner}[JS]]p1")).unwrap_err();
    assert_eq!(refused.problem, PatternProblem::LargePart);
}

#[test]
fn a_bad_regular_expression_is_marked_with_its_slashes() {
    assert_eq!(parse_pattern("*p7{/(T/}").unwrap_err().span, 4..8);
}

#[rstest]
#[case(PatternForm::Argument, "T # one; I; # two; O", 3)]
#[case(PatternForm::File, "T # one; I", 1)]
#[case(PatternForm::File, "# one; I", 0)]
#[case(PatternForm::File, "T; I # two; O", 2)]
#[case(PatternForm::File, "T; # two; O", 2)]
fn what_ends_a_comment(#[case] form: PatternForm, #[case] text: &str, #[case] patterns: usize) {
    let mut list = Pattern::default();
    list.read_as(text, form, &mut |_| true).unwrap();
    assert_eq!((list.len(), list.is_empty()), (patterns, patterns == 0));
}

#[test]
fn a_list_holds_the_queues_of_its_patterns() {
    let text = "[SSZ]!,*{T=0}\nT,*p2\n*p4{T<I}";
    let mut list: Pattern = text.parse().unwrap();
    let alone = text.lines().map(|line| Vec::from_iter(parse_pattern(line).unwrap().queues()));
    assert_eq!(Vec::from_iter(list.queues()), Vec::from_iter(alone.flatten()));
    // 480 queues of `*p4` have a T, and in 120 of them the I comes first.
    assert_eq!(list.total(), 3 * 6 + 42 + 360);
    assert!((4 * 360..4 * 4 * 360).contains(&list.bytes()), "{}", list.bytes());

    assert!(!list.has_held_piece());
    list.read("#Q=[T](I)O\nS").unwrap();
    assert!(list.has_held_piece());
    for too_large in ["*!".repeat(4) + ";" + &"*!".repeat(4), "T".repeat(33)] {
        assert_eq!(list.read(&too_large).unwrap_err().problem, PatternProblem::TooLarge);
    }
}

/// A start never ends within a part that is listed.
#[rstest]
#[case(1, 1, 7)]
#[case(3, 4, 42 * 3)]
#[case(4, 4, 42 * 3)]
#[case(5, 5, 42 * 3 * 2)]
#[case(99, 7, 42 * 3 * 2 * 6)]
fn the_start_of_a_pattern(#[case] pieces: usize, #[case] len: usize, #[case] total: u64) {
    let list: Pattern = "(*p2),[SSZ]p2,[TI]p2,*{T=0}".parse().unwrap();
    let start = list.get(0).start(pieces);
    assert_eq!((start.queue_len(), start.total()), (len, total));
}

#[rstest]
#[case("[SSZ]!,[TIO]p2", "IOT", 2)]
#[case("T,[SSZ]p2", "SSZ", 2)]
#[case("[TI[LJ]]p1", "IT", 1)]
#[case("T[SZ]{S=1}", "SZ", 1)]
fn the_last_draw_knows_its_bag(#[case] text: &str, #[case] bag: &str, #[case] len: usize) {
    let draw = text.parse::<Pattern>().unwrap().get(0).last_draw();
    let counts = Piece::ALL.map(|piece| bag.matches(piece.letter()).count() as u8);
    assert_eq!((draw.bag, draw.len), (counts, len));
}

/// The queue can leave TTO or IO.
#[rstest]
#[case("TT", true)]
#[case("OO", false)]
#[case("TI", false)]
#[case("T && I", true)]
#[case("T&&S", false)]
#[case("S||I", true)]
#[case("I||S&&Z", true)]
#[case("(I||S)&&Z", false)]
#[case("!S", true)]
#[case("!T", false)]
#[case("^T", true)]
#[case("^O", false)]
#[case("^(O&&T)", true)]
#[case("^(O||T)", false)]
#[case("^(T||I)", false)]
#[case("^(T&&I)", true)]
#[case("^!T", true)]
#[case("I#save I", true)]
#[case("/^IO$/", true)]
#[case("/S/", false)]
#[case("^/O$/", false)]
fn what_a_queue_keeps(#[case] keep: Keep, #[case] is_met: bool) {
    assert_eq!(keep.is_met_by(&[vec![T, T, O], vec![I, O]]), is_met);
    assert!(!keep.is_met_by(&[]));
}

#[rstest]
#[case("[TILJ]!,*")]
#[case("T,[^T]p3")]
#[case("[LLS]!")]
#[case("*p3{T<I}")]
#[case("([LJ],*p2){J=2}")]
#[case("TI;OSZ")]
fn a_simple_set_of_queues_is_spelt_as_shortly(#[case] text: &str) {
    let queues = Vec::from_iter(parse_pattern(text).unwrap().queues());
    let spelt = Pattern::spell(&queues);
    assert!(spelt.len() <= text.len() + 5, "{spelt}");
}

#[rstest]
fn any_set_of_queues_reads_back(#[values("[TILJ]!,*", "*,*,*", "[SSZO]!;*p2", "*p7")] whole: &str) {
    let mut rng = tetris_oracle::Rng::new(5);
    let whole = parse_pattern(whole).unwrap();
    for share in [1, 30, 95].into_iter().filter(|&share| share == 1 || whole.total() < 1000) {
        let mut queues = Vec::from_iter(whole.queues().filter(|_| rng.below(100) < share));
        queues.push(vec![O; 6]);
        let mut read = Vec::from_iter(parse_pattern(&Pattern::spell(&queues)).unwrap().queues());
        read.sort();
        queues.sort();
        assert_eq!(read, queues);
    }
}
