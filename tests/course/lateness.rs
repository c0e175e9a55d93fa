//! What the sites and rosters say of time.

use crate::support::*;

#[test]
fn a_moodle_extension_moves_the_deadline() {
    let status = "\"Submitted for grading - Extension granted until: Friday, 5 March 2027, 11:59 PM\"";
    let dir = site(
        &[
            ("Student One_1_assignsubmission_file/lingo.py", WHOLE.as_bytes()),
            ("Student Two_2_assignsubmission_file/lingo.py", WHOLE.as_bytes()),
        ],
        format!(
            "Identifier,Full name,Status,Grade,Last modified (submission)\n\
             Participant 1,Student One,{status},,\"Thursday, 4 March 2027, 3:00 PM\"\n\
             Participant 2,Student Two,{status},,\"Saturday, 6 March 2027, 3:00 PM\"\n"
        ),
    );
    dir.run(GRADE_DOWNLOAD);
    assert_eq!(dir.grades(&["score", "adjustment"]), ["100 ", "90 1 day late: -10"]);
}

#[test]
fn canvas_late_is_announced_as_one_day_and_the_days_can_be_given() {
    let dir = site(&[("onestudent_LATE_101_1_lingo.py", WHOLE.as_bytes())], canvas_export([""; 3]));
    for command in [GRADE_DOWNLOAD, FILL] {
        says(&dir.run(command), &["counts as one day for onestudent_101", "onestudent_101,late,3"]);
    }
    for (days, mark) in [("3", "70"), ("0", "100")] {
        let said = dir.grade_and_fill(&format!("s01,late,{days},\n"));
        assert!(!said.contains("counts as one day"), "{said}");
        assert_eq!(dir.read("filled.csv"), canvas_export([mark, "0", "0"]));
    }
}

#[test]
fn one_plain_date_settles_its_column_and_a_zone_may_be_named() {
    let dir = Scratch::new();
    dir.write("class/s01.py", WHOLE);
    dir.write("class/s02.py", WHOLE);
    dir.write(
        "roster.csv",
        "username,submitted\ns01,3/12/2027 9:14:00 PM EST\ns02,3/14/2027 9:14:00 PM EST\n",
    );
    for zone in ["", "America/New_York"] {
        dir.write(
            "late.toml",
            format!("[late]\npercent_per_day = 10\ndue = 2027-03-12\ntime_zone = '{zone}'\n"),
        );
        dir.run("grade lingo class --roster roster.csv --config late.toml --out out");
        assert_eq!(dir.grades(&["score"]), ["100", "80"]);
    }
    dir.write("roster.csv", "username,submitted\ns01,3/12/2027\ns02,3/11/2027\n");
    says(&dir.exits(2, "grade lingo class --out out"), &["roster.csv line 2", "2027-03-12 or 2027-12-03"]);
}
