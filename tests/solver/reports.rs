//! Keeps the statistics in `reports/` true, by running the commands that its README gives.

use super::{Desk, project};
use std::fs;

fn kept(name: &str) -> String {
    fs::read_to_string(project("reports").join(name)).unwrap()
}

#[test]
fn the_commands_remake_the_reports() {
    let (desk, readme) = (Desk::new(), kept("README.md"));
    // The ranking of every opener takes minutes, so the next test checks its rows.
    let commands = readme.lines().filter_map(|line| line.strip_prefix("playgrade "));
    for command in commands.filter(|command| !command.starts_with("openers")) {
        let (line, file) = command.split_once(" > ").unwrap();
        desk.write(file, &desk.expect(line, 0, "").out);
    }
    let made: Vec<_> = fs::read_dir(desk.path("")).unwrap().map(|file| file.unwrap().file_name()).collect();
    let made: Vec<_> =
        made.iter().filter_map(|name| name.to_str().filter(|&name| name != "reports")).collect();
    assert_eq!(made.len(), 6, "{made:?}");
    for name in made {
        assert!(
            desk.read(name) == kept(name),
            "reports/{name} is out of date; reports/README.md says how to remake it"
        );
    }
    let (ranking, best) = (kept("openers.txt"), kept("optimal.txt"));
    let first: Vec<_> = ranking.lines().nth(4).unwrap().split_whitespace().collect();
    assert_eq!(ranking.lines().nth(1), best.lines().nth(1));
    assert!(
        best.contains(&format!("opening with {}", first[1]))
            && best.contains(&format!("total    {},", first[2]))
    );
}

#[test]
#[ignore = "takes about a minute without optimisation"]
fn the_leading_openers_have_their_totals() {
    let ranking = kept("openers.txt");
    let openers: Vec<_> = ranking.lines().skip(4).map_while(|row| row.split_whitespace().nth(1)).collect();
    let again =
        Desk::new().expect(&format!("openers --strategy optimal {}", openers.join(" ")), 0, "proved").out;
    assert_eq!(again.lines().skip(1).collect::<Vec<_>>(), ranking.lines().skip(1).collect::<Vec<_>>());
}
