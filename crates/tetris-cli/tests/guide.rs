//! `guide`, `fumen` and the sheets, run as a user would.

use std::collections::BTreeSet;

use rstest::rstest;
use serde_json::Value;

use crate::common::tetris;

const OPENER: &str = "--board=####....##/####...###/####..####/####...###";
const GAP: &str = "--board=######..../######..../######..../######....";
/// A piece a page.
const SETUP: &str = "v115@vhFnKJDpBhwBFlB+tBkrB";

fn printed(args: &[&str], stdin: &str) -> String {
    let (status, out, err) = tetris(args, stdin);
    assert_eq!(status, 0, "{args:?}: {err}");
    out
}

fn object(args: &[&str]) -> Value {
    serde_json::from_str(&printed(&[args, &["--format=json"]].concat(), "")).unwrap()
}

#[rstest]
fn each_setup_of_a_guide_has_its_rate_for_the_starts_of_its_pattern(
    #[values("", "--see=4", "--keep=T")] flag: &str,
) {
    let flags = Vec::from_iter([flag].into_iter().filter(|it| !it.is_empty()));
    let guide = object(&[&["guide", "[LJ]!,*p3", "--pieces=2", GAP], &flags[..]].concat());
    let all = printed(&["queues", "[LJ]!,*p3"], "");
    let mut starts = BTreeSet::new();
    let mut solvable = 0;
    for setup in guide["setups"].as_array().unwrap() {
        let own = printed(&["queues", setup["pattern"].as_str().unwrap()], "");
        assert!(own.lines().all(|start| starts.insert(start.to_owned())));
        let queues = all.lines().filter(|queue| own.lines().any(|start| queue.starts_with(start)));
        assert_eq!(setup["queues"], queues.count());

        let rows =
            Vec::from_iter(setup["rows"].as_array().unwrap().iter().map(|it| it.as_str().unwrap()));
        let cover =
            object(&["cover", setup["pattern"].as_str().unwrap(), "--setup", &rows.join("/")]);
        assert_eq!(cover["covered"], cover["total"]);
        printed(&["count", GAP, setup["moves"].as_str().unwrap()], "");
        solvable += setup["solvable"].as_u64().unwrap();
        assert_eq!(setup["running"], solvable);
    }
    assert!(solvable > 0 && guide["solvable"] == solvable);
}

#[test]
fn a_guide_to_study_from_has_the_solutions_that_reach_each_rate() {
    let question = ["guide", "[LJ]!,*p3", "--pieces=2", GAP];
    let html = printed(&[&question[..], &["--format=html"]].concat(), "");
    let setups = object(&question)["setups"].as_array().unwrap().clone();
    let parts = Vec::from_iter(html.split("<header>").skip(1));
    assert_eq!(parts.len(), setups.len());
    for (part, setup) in parts.iter().zip(setups) {
        let rate = 100.0 * setup["solvable"].as_f64().unwrap() / setup["queues"].as_f64().unwrap();
        let last = part.rsplit("<figcaption>").next().unwrap();
        assert!(last.contains(&format!(", {rate:.2}% so far")), "{last}");
        assert!(
            part.contains(
                &setup["pattern"]
                    .as_str()
                    .unwrap()
                    .replace('&', "&amp;")
                    .replace('<', "&lt;")
                    .replace('>', "&gt;")
            )
        );
    }
}

#[rstest]
#[case(&["guide", "*p4", OPENER], 2, "as in --pieces 4")]
#[case(&["guide", "*p4", OPENER, "--pieces=2", "--see=2"], 2, "must see 3 pieces")]
#[case(&["guide", "*p7,*p4", "--pieces=4", "--timeout=0"], 3, "gave up")]
#[case(&["solve", "T", "--board", SETUP, "--page=all"], 2, "only chance")]
#[case(&["cover", "*p7", "--setup", "OO......../OO........", "--require=tsd"], 0, "no setup has one")]
#[case(&["cover", "*p7", "--setup", ".T......../TTT.......", "--require=tsd"], 0, "takes 2 full rows")]
#[case(&["setups", "*p7", "--shape=****....../????......"], 0, "needs pieces under it")]
#[case(&["fumen", "nothing"], 2, "no fumen")]
fn what_cannot_work_is_explained(#[case] args: &[&str], #[case] status: i32, #[case] words: &str) {
    let (got, out, err) = tetris(args, "");
    assert!(got == status && (out + &err).contains(words), "{got}: {err}");
}

#[test]
fn a_sheet_has_a_title_and_captions_for_players() {
    let question =
        ["score", "*p4", OPENER, "--keep=T#a T", "--keep=I", "--minimal", "--rules=jstris"];
    let html = printed(&[&question[..], &["--format=html"]].concat(), "");
    assert!(html.contains("<h1>*p4: 380/840 (45.24%), "));
    assert!(html.contains("keeps a T") && html.contains("keeps I") && html.contains("T-spin"));
    let first_move = object(&question)["solutions"][0]["steps"][0]["move"].clone();
    assert!(!html.contains(first_move.as_str().unwrap()));
    let fumen = printed(&["solutions", "*p4", OPENER, "--limit=1", "--format=fumen"], "");
    assert!(object(&["show", fumen.trim()])["comment"].as_str().unwrap().ends_with(" 11.43%"));
}

#[test]
fn a_fumen_splits_and_joins_and_its_mirror_image_has_a_mirror_image() {
    let pages = |fumen: &str| printed(&["show", "--steps", "--format=json", fumen.trim()], "");
    let split = printed(&["fumen", "--split", SETUP], "");
    assert_eq!(split.lines().count(), 6);
    assert_eq!(pages(&printed(&["fumen"], &split.replace('\n', "\r\n"))), pages(SETUP));
    let image = printed(&["fumen", "--mirror", SETUP], "");
    assert_eq!(pages(&printed(&["fumen", "--mirror"], &image)), pages(SETUP));
    let rows = |args: &[&str], nth: usize| {
        object(&[&["cover", "*p7"], args].concat())["setups"][nth]["rows"].clone()
    };
    assert_eq!(rows(&["--setup", image.trim()], 0), rows(&["--mirror", "--setup", SETUP], 1));
}

#[test]
fn glued_solutions_clear_and_unglue_to_their_diagrams() {
    let question = ["solutions", "*p4", OPENER, "--format=fumen"];
    let diagrams = printed(&question, "");
    let rows = |fumen: &str| {
        let pages = printed(&["show", "--format=json", fumen.trim()], "");
        Vec::from_iter(pages.lines().map(|page| page.parse::<Value>().unwrap()["rows"].clone()))
    };
    for glued in [
        printed(&["fumen", "--glue"], &diagrams),
        printed(&[&question[..], &["--glue"]].concat(), ""),
    ] {
        assert_eq!(printed(&["count", "--report=height"], &glued), "0\n".repeat(18));
        assert_eq!(rows(&printed(&["fumen", "--unglue"], &glued)), rows(&diagrams));
    }
    let grey = rows(&printed(&["fumen", "--grey"], &diagrams));
    assert!(grey.iter().all(|rows| !rows.to_string().contains(char::is_alphabetic)));
}

#[test]
fn every_page_is_rated_as_it_is_alone() {
    let fumen =
        printed(&["setups", "[LJ]!,*p3", GAP, "--pieces=2", "--limit=3", "--format=fumen"], "");
    let rate =
        |page: &str| printed(&["chance", "*p3", "--board", fumen.trim(), "--page", page], "");
    assert_eq!(
        rate("all"),
        String::from_iter(["1", "2", "3"].map(|page| format!("page {page}: {}", rate(page))))
    );
}

#[test]
fn cover_names_a_setup_by_its_line_and_page() {
    let diagram = printed(&["fumen", "--unglue", SETUP], "");
    let image = printed(&["fumen", "--mirror"], &diagram);
    let file =
        format!("# mine\n\n{diagram}{}", printed(&["fumen", diagram.trim(), image.trim()], ""));
    let question = ["cover", "*p7", "--minimal", "--setup-file=-"];
    let text = printed(&question, &file);
    assert!(text.contains("setup 3, line 4, page 2: 2240/5040"), "{text}");
    assert!(
        printed(&[&question[..], &["--format=svg"]].concat(), &file).contains("line 4, page 2")
    );
}
