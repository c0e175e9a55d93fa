//! The autograder zip, unpacked and run as Gradescope does it.
#![cfg(all(target_os = "linux", target_arch = "x86_64"))]

use crate::support::*;
use serde_json::Value;
use std::{fs, process::Command};

#[test]
fn the_zip_grades_with_its_settings_and_always_leaves_a_result() {
    let dir = Scratch::new();
    dir.write("lab.toml", "[points]\ngame = 40\n");
    says(&dir.run("gradescope lingo --config lab.toml --out autograder.zip"), &["110 autograder points"]);
    let mut packed = zip::ZipArchive::new(fs::File::open(dir.path("autograder.zip")).unwrap()).unwrap();
    packed.extract(dir.path("root/source")).unwrap();
    let script = |name: &str| {
        let mut shell = Command::new("sh");
        let ran = shell
            .arg(dir.path("root/source").join(name))
            .env("AUTOGRADER", dir.path("root"))
            .output()
            .unwrap();
        assert!(ran.status.success(), "{ran:?}");
    };
    let results = || -> Value {
        script("run_autograder");
        serde_json::from_str(&dir.read("root/results/results.json")).unwrap()
    };
    script("setup.sh");

    dir.write("root/submission/essay.pdf", "%PDF");
    let missing = results();
    assert_eq!((&missing["score"], &missing["tests"][5]["status"]), (&0.0.into(), &"failed".into()));
    says(missing["output"].as_str().unwrap(), &["there is no lingo.py"]);

    dir.write("root/submission/lab/Lingo.py", WHOLE);
    let whole = results();
    assert_eq!((&whole["score"], &whole["tests"][5]["max_score"]), (&110.0.into(), &40.0.into()));

    dir.write("root/source/grading.json", include_str!("../samples/grading-1.json"));
    assert_eq!(results()["score"], 100.0);
    for broken in ["grading.json", "start.sh"] {
        dir.write(&format!("root/source/{broken}"), "exit 1");
        let stopped = results();
        says(stopped["output"].as_str().unwrap(), &["no mark yet"]);
        assert!(stopped.get("score").is_none(), "{stopped}");
    }
    dir.write("other.whl", zip(&[("playgrade-1.data/scripts/playgrade", b"for another system")]));
    says(&dir.exits(2, "gradescope lingo --binary other.whl --out other.zip"), &["not a static program"]);
    says(&dir.exits(2, "gradescope lingo --binary lab.toml --out other.zip"), &["not a static program"]);
}
