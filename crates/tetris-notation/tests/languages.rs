//! Regular languages of pieces and moves.

use proptest::prelude::*;
use rstest::rstest;
use tetris_notation::{LanguageProblem, parse_language};
use tetris_oracle::seeded;

#[rstest]
#[case("t", "T")]
#[case("# only O\r\n“O+” # or more", "O+")]
#[case("I00 (O00 O02)* O00\n", "I00,(O00,O02)*,O00")]
#[case("TI14|O?S{2}", "(T,I14|O{0,1},S{2})")]
#[case("((JOL))+{2,}", "(J,O,L)+{2,}")]
fn reading(#[case] text: &str, #[case] printed: &str) {
    assert_eq!(parse_language(text).unwrap().to_string(), printed);
}

#[rstest]
#[case("", LanguageProblem::ExpectedLetter)]
#[case("T|", LanguageProblem::ExpectedLetter)]
#[case("*", LanguageProblem::ExpectedLetter)]
#[case("T2", LanguageProblem::BadMove)]
#[case("T24@1", LanguageProblem::BadMove)]
#[case("T{3,2}", LanguageProblem::BadCount)]
#[case("(T", LanguageProblem::Unmatched)]
#[case("T)", LanguageProblem::Unmatched)]
#[case(&"(".repeat(100_000), LanguageProblem::TooDeep)]
#[case(&format!("T{}", "+".repeat(100_000)), LanguageProblem::TooDeep)]
fn problems(#[case] text: &str, #[case] problem: LanguageProblem) {
    assert_eq!(parse_language(text).unwrap_err().problem, problem);
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn what_parses_prints_and_reads_back(text in "(T|O|I14|\\(|\\)|\\||\\*|\\{2\\}|é){0,9}") {
        match parse_language(&text).map(|language| language.to_string()) {
            Ok(printed) => prop_assert_eq!(parse_language(&printed).unwrap().to_string(), printed),
            Err(error) => prop_assert!(text.get(error.span).is_some()),
        }
    }
}
