//! Work that a site files under a group's name.

use crate::support::*;

fn canvas_group() -> Scratch {
    site(&[("teama_101_9001_lingo.py", WHOLE.as_bytes())], canvas_export([""; 3]))
}

#[test]
fn a_canvas_name_that_does_not_fit_its_id_raises_the_question() {
    let dir = canvas_group();
    dir.run("grade lingo download.zip --out out");
    says(&dir.run(FILL), &["\"teama\" is not the name of One, Student (s01). Is it a group?"]);
    says(&dir.grade_and_fill(""), &["Is it a group?", "a share in a group's work: teama_101"]);
    assert_eq!(dir.read("filled.csv"), canvas_export(["100", "", ""]));
    dir.grade_and_fill("teama_101,id,s01,\n");
    assert_eq!(dir.read("filled.csv"), canvas_export(["100", "0", "0"]));
}

#[test]
fn partners_share_a_mark_by_an_override() {
    let dir = canvas_group();
    let said = dir.grade_and_fill("s02,partner,s01,\ns01,game,-5,Rude messages\n");
    assert!(!said.contains("Is it a group?"), "{said}");
    assert_eq!(dir.read("filled.csv"), canvas_export(["95", "95", "0"]));
    dir.write("out/overrides.csv", format!("{HEADER}s02,partner,s09,\n"));
    says(&dir.exits(2, GRADE_DOWNLOAD), &["line 2: there is no student \"s09\""]);
}

#[test]
fn partners_share_a_mark_by_a_file_of_groups() {
    let dir = canvas_group();
    dir.write(
        "groups.csv",
        "name,canvas_user_id,user_id,login_id,sections,group_name,canvas_group_id,group_id\n\
         \"One, Student\",101,,,Lab A,Team A,7,\n\"Two, Student\",102,,,Lab A,Team A,7,\n\"Three, Student\",103,,,Lab A,,,\n",
    );
    for roster in [" --roster export.csv", ""] {
        dir.run(&format!("grade lingo download.zip --groups groups.csv --fresh --out out{roster}"));
        dir.run(FILL);
        assert_eq!(dir.read("filled.csv"), canvas_export(["100", "100", "0"]));
    }
    says(
        &dir.exits(2, "grade lingo download.zip --groups export.csv --out out"),
        &["puts no one in a group"],
    );
}

#[test]
fn a_moodle_group_is_matched_by_the_worksheets_group_column() {
    let export = |title: &str, team: &str, other: &str| {
        let member = |n| format!("Participant {n},Member {n},Team A,{team},100\n");
        let members: String = (1..=5).map(member).collect();
        format!(
            "Identifier,Full name,{title},Grade,Maximum Grade\n{members}Participant 12,Student Other,Team B,{other},100\n"
        )
    };
    let dir =
        site(&[("Team A_12_assignsubmission_file/lingo.py", WHOLE.as_bytes())], export("Group", "", ""));
    dir.run(GRADE_DOWNLOAD);
    dir.run("gradebook out export.csv --out filled.csv");
    assert_eq!(dir.read("filled.csv"), export("Group", "100", "0"));

    dir.write("export.csv", export("Notes", "", ""));
    says(&dir.run(GRADE_DOWNLOAD), &["Team A_12", "is not on the roster"]);
    dir.run("gradebook out export.csv --out filled.csv");
    assert_eq!(dir.read("filled.csv"), export("Notes", "", ""));
}

#[test]
fn a_moodle_groups_number_is_no_participants_under_blind_marking() {
    let export = "Identifier,Group,Grade\nParticipant 1,Team A,\nParticipant 12,Team B,\n";
    let dir = site(&[("Team A_12_assignsubmission_file/lingo.py", part("").as_bytes())], export);
    dir.run("grade lingo download.zip --out out");
    says(&dir.exits(2, "gradebook out export.csv --out filled.csv"), &["grade again with a --roster"]);
}
