//! `cargo xtask verify` fails when it should.

use std::process::Command;

use rstest::rstest;

#[rstest]
#[case("Test cases\n1) \"I00,I04,O08\" -> 1\nO00 -> 0", true, "2 passed, 0 failed")]
#[case("\nI00,I04,O08 -> 2", false, "cases.txt:2: expected 2, got 1")]
#[case("O00,T24", false, "cases.txt:1: malformed case")]
#[case("O00 -> four", false, "cases.txt:1: malformed case")]
#[case("I07 -> 0", false, "cases.txt:1: malformed case")]
#[case("Free\tcells\tdimensions\tfixed\tone_sided\r5\t\"4\"\t2\t19\t7", true, "1 passed")]
#[case("cells\tdimensions\n#N/A\t2", false, "cases.txt:2: malformed case: bad cells")]
#[case("# nothing", false, "holds no case")]
fn outcomes(#[case] text: &str, #[case] passes: bool, #[case] message: &str) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("cases.txt"), text).unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_xtask"))
        .arg("verify")
        .arg(folder.path())
        .output()
        .unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    assert!(printed.contains(message), "{printed}");
    assert_eq!(output.status.success(), passes);
}

#[rstest]
fn the_quick_fixtures_pass(
    #[values(
        "challenge.txt",
        "rules.txt",
        "cases.txt",
        "cases-tall.txt",
        "cases-fixed.txt",
        "cover.tsv",
        "clear-empty-hold.tsv",
        "clear-chances.tsv",
        "packing-diagrams.tsv"
    )]
    name: &str,
) {
    let path = format!("{}/../fixtures/{name}", env!("CARGO_MANIFEST_DIR"));
    let output =
        Command::new(env!("CARGO_BIN_EXE_xtask")).args(["verify", &path]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
}
