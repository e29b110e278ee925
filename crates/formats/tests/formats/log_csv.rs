use rollwright_formats::log_csv;
use serde_json::json;

#[test]
fn users_text_can_never_run_as_a_formula() {
    let entry = json!({"id": "a", "seq": 7, "at": 86_400_000, "actor": {"id": "s", "name": " =SUM(A1)"}, "kind": "roll", "label": "a;@b, \"c\"",
        "visibility": "public", "physical": true, "expression": "-1d4", "total": -3, "breakdown": "-3 = -3", "summary": "", "dice": [], "notes": [], "badges": []});
    let row = String::from_utf8(log_csv::row(&serde_json::from_value(entry).unwrap())).unwrap();
    assert_eq!(
        row,
        "7,1970-01-02T00:00:00Z, '=SUM(A1),,roll,\"a;'@b, \"\"c\"\"\",'-1d4,-3,'-3 = -3,public,yes\r\n"
    );
}
