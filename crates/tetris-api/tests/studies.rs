//! The requests that the page sends.

use serde_json::{Value, json};
use tetris_api::{Budget, Cancel, Host, studies};

fn first_result(request: &Value, budget: &Budget<'_>) -> Value {
    let host = Host::new().within(budget.clone());
    let answer: Value = studies::wrapped(&request.to_string(), host).parse().unwrap();
    answer["results"][0].clone()
}

#[test]
fn captions_have_what_the_page_shows() {
    let study = |mut request: Value| {
        request["pattern"] = json!("IIOOO");
        request["height"] = json!(2);
        request["captions"] = json!(true);
        first_result(&request, &Budget::new())["captions"].take()
    };
    let chance = study(json!({"command": "chance", "saves": true}));
    assert_eq!([&chance["rate"], &chance["saves"]["T"]], ["1/1 (100.00%)", "0/1 (0.00%)"]);
    let minimal = study(json!({"command": "solutions", "minimal": true}));
    assert_eq!((&minimal["count"], &minimal["start"]), (&json!(1), &json!("")));
    let keys = Vec::from_iter(minimal["solutions"][0].as_object().unwrap().keys());
    assert_eq!(keys, ["details", "fumen", "rate", "running"]);
}

#[test]
fn a_cancelled_search_gives_no_rate() {
    let cancel = Cancel::new();
    cancel.cancel();
    let request = json!({"command": "chance", "pattern": "*p7,*p4", "captions": true});
    let answer = first_result(&request, &Budget::new().cancelled_by(cancel));
    assert_eq!(answer["answer"], "unknown");
    assert_eq!(answer["captions"], Value::Null);
}
