//! Each diagnostic code has a page in `docs/codes/`, whose wrong example gets that code and whose right one gets none.

use std::path::Path;

use ndlab::Code;
use ndlab::session::{RunOptions, Session};
use ndlab_tests::Transcript;
use strum::IntoEnumIterator;

/// No program gets these from the simulator alone.
const WITHOUT_EXAMPLES: [&str; 4] = ["device", "fallback", "host-work", "internal"];

fn read(path: &str) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path);
    std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

#[test]
fn every_code_has_a_true_page() {
    let mut session = Session::new();
    let mut run = |program: &str| {
        let mut options = RunOptions::default();
        options.device = Some("sim".to_owned());
        pollster::block_on(Transcript::of_run(&mut session, "example.py", program, options))
    };
    for code in Code::iter().map(|code| code.to_string()) {
        let page = read(&format!("docs/codes/{code}.md"));
        let examples: Vec<&str> =
            page.split("```python\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
        let [wrong, right] = examples[..] else {
            assert!(WITHOUT_EXAMPLES.contains(&&*code), "`{code}` needs a wrong and a right example");
            continue;
        };
        // As its page says, the simulator is sure where a GPU leaves doubt.
        let (wanted, wrong, right) = (code.replace("missing-wait", "data-race"), run(wrong), run(right));
        let codes: Vec<&str> = wrong.findings.iter().map(|finding| &*finding.code).collect();
        assert_eq!(codes, [wanted], "the wrong example of `{code}`:\n{}", wrong.rendered());
        assert!(right.findings.is_empty(), "the right example of `{code}`:\n{}", right.rendered());
    }
}
