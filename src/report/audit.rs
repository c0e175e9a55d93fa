//! What a learned lab demands and how well it was learned, in a screenful.

use super::feedback;
use crate::expect::{Function, Line, Play, Role, Slip};
use crate::judge::{GAME, Rubric, screens::meanings};
use crate::learn::{Lesson, Request, audit::Audit};
use crate::text::count;
use std::collections::{BTreeMap, BTreeSet};

const WIDTH: usize = 100;
/// Of each list, unless all is asked for.
const MOST_LISTED: usize = 8;

pub struct Page<'a> {
    pub name: &'a str,
    pub request: &'a Request,
    pub lesson: &'a Lesson,
    pub rubric: &'a Rubric,
    pub audit: &'a Audit,
    /// No list is cut short.
    pub is_whole: bool,
}

impl Page<'_> {
    pub fn text(&self) -> String {
        let head = format!("The lab {}, learned from {}\n", self.name, self.request.solution);
        let parts =
            [head, self.items(), self.freedoms(), self.coverage(), self.mutants(), self.right_programs()];
        parts.join("\n")
    }

    fn list(&self, entries: Vec<String>, indent: &str) -> String {
        let most = if self.is_whole || entries.len() == MOST_LISTED + 1 { usize::MAX } else { MOST_LISTED };
        let more = format!("{indent}  ");
        let options = textwrap::Options::new(WIDTH).initial_indent(indent).subsequent_indent(&more);
        let mut text: String =
            entries.iter().take(most).map(|entry| textwrap::fill(entry, &options) + "\n").collect();
        if entries.len() > most {
            text += &format!("{indent}and {} more, which --all lists\n", entries.len() - most);
        }
        text
    }

    fn items(&self) -> String {
        let expectations = &self.lesson.expectations;
        let mut text = String::new();
        for (item, points) in self.rubric.items() {
            let demands = match expectations.functions.iter().find(|function| function.name == item) {
                Some(function) => self.demands_of(function),
                None if item == GAME => self.demands_of_game(),
                None => vec![self.style()],
            };
            text += &format!("{item}, {points} points\n{}", self.list(demands, "  "));
        }
        text
    }

    fn demands_of(&self, function: &Function) -> Vec<String> {
        let sure: Vec<_> = function.cases.iter().filter(|case| case.doubt.is_none()).collect();
        let mut does = vec![];
        if !function.lotteries.is_empty() {
            does.push("draws the solution's results, each as often".into());
        }
        if !sure.is_empty() && function.returns_something() {
            does.push(format!("returns what the solution returns, in {}", count(sure.len(), "call")));
        } else if !sure.is_empty() {
            does.push(format!("is tried with {}", count(sure.len(), "call")));
        }
        for (place, name) in function.parameters.iter().enumerate() {
            let can_change =
                sure.iter().any(|case| case.arguments.get(place).is_some_and(|it| it.can_change()));
            if can_change && !function.may_change_arguments {
                does.push(if function.changes(place) {
                    format!("changes `{name}`")
                } else {
                    format!("leaves `{name}` alone")
                });
            }
        }
        let errors: BTreeSet<_> = sure.iter().filter_map(|case| case.raises.as_ref()).collect();
        does.extend(errors.iter().map(|error| format!("raises {error}")));
        does.extend(function.forbidden.iter().map(|call| format!("does without {call}")));
        let mut demands = vec![does.join("; ")];
        demands.extend(self.demands_of_screens(&sure.iter().map(|case| &case.play).collect::<Vec<_>>()));
        let doubts: BTreeSet<_> = function.cases.iter().filter_map(|case| case.doubt.as_ref()).collect();
        for doubt in doubts {
            demands.push(format!("another result only goes to review, and a crash is free, where {doubt}"));
        }
        demands
    }

    fn demands_of_game(&self) -> Vec<String> {
        let expectations = &self.lesson.expectations;
        let plays: Vec<&Play> = expectations.plays.iter().collect();
        let lines: usize = plays.iter().map(|play| play.typed.len()).sum();
        let (games, lines) = (count(plays.len(), "game"), count(lines, "typed line"));
        let mut demands = vec![format!("asks and ends when the solution does, in {games} with {lines}")];
        demands.extend(self.demands_of_screens(&plays));
        demands.extend(expectations.forbidden.iter().map(|call| format!("does without {call}")));
        demands
    }

    fn demands_of_screens(&self, plays: &[&Play]) -> Vec<String> {
        let lines = || plays.iter().flat_map(|play| &play.screens).flat_map(|screen| &screen.lines);
        let mut by_line: BTreeMap<usize, String> = BTreeMap::new();
        for line in lines().filter(|line| line.values.iter().any(|shown| shown.is_required())) {
            by_line.entry(line.source_line).or_insert_with(|| self.shows(line));
        }
        let mut demands: Vec<String> =
            by_line.into_iter().map(|(line, shows)| format!("{shows}: line {line}")).collect();
        let news: BTreeMap<_, _> =
            lines().filter(|line| line.is_news()).map(|line| (line.source_line, line)).collect();
        if news.len() > 1 {
            let numbers: Vec<String> = news.keys().map(usize::to_string).collect();
            demands.push(format!("tells apart, in any words, the messages of lines {}", numbers.join(", ")));
        }
        let slips: BTreeSet<Slip> =
            plays.iter().flat_map(|play| &play.typed).filter_map(|typed| typed.slip).collect();
        if !slips.is_empty() {
            let names: Vec<String> = slips.iter().map(|slip| slip.name()).collect();
            let complains =
                if lines().any(|line| line.role == Role::Complaint) { ", with a message" } else { "" };
            demands.push(format!("takes or refuses as the solution does{complains}: {}", names.join(", ")));
        }
        demands
    }

    fn shows(&self, line: &Line) -> String {
        let occasion =
            meanings::of(&line.message).first().map_or(String::new(), |it| format!("on {}, ", it.name));
        let names = self.lesson.record.printed.get(&line.source_line).cloned().unwrap_or_default();
        let required = line.values.iter().filter(|shown| shown.is_required()).count();
        let what = match line.values.iter().any(|shown| shown.form.is_board()) {
            true => "the board's marks, row by row".into(),
            false if names.is_empty() || required < names.len() => {
                format!("the values in \"{}\"", line.wording.replace('#', "..."))
            }
            false => names.iter().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", "),
        };
        format!("{occasion}shows {what}")
    }

    fn style(&self) -> String {
        let paid = self.rubric.paid_style_rules();
        if paid.is_empty() {
            return "is given to all, with advice; [style] in lab.toml can make a rule cost points".into();
        }
        format!("keeps the rules {}", paid.join(", "))
    }

    fn freedoms(&self) -> String {
        let text = "Free, since the solution cannot say what the handout asks: wording, layout and extra output; \
            echoes of input, turn numbers, and values that have not changed; the files that a program \
            writes. A value that is left out, and not wrong, mostly goes to review.";
        textwrap::fill(text, WIDTH) + "\n"
    }

    fn coverage(&self) -> String {
        let record = &self.lesson.record;
        let source =
            crate::text::unix_lines(crate::text::decode(&self.request.files[&self.request.solution]).text);
        let code =
            |line: usize| source.lines().nth(line.saturating_sub(1)).unwrap_or_default().trim().to_string();
        let mut entries = vec![];
        for unreached in &record.unreached {
            let is_required = record.functions.iter().any(|function| function.name == unreached.function);
            let with = if unreached.condition.is_empty() {
                String::new()
            } else {
                format!(" for `{}`", unreached.condition)
            };
            let help = if is_required {
                format!("examples = [\"{}(...)\"]", unreached.function)
            } else {
                "inputs = [...]".into()
            };
            entries.push(format!("line {}: {}    (add {help}{with})", unreached.line, code(unreached.line)));
        }
        let mut text = if entries.is_empty() {
            "Every line of the solution was reached.\n".into()
        } else {
            format!(
                "These lines were never reached, so nothing holds a program to them:\n{}",
                self.list(entries, "  ")
            )
        };
        if !record.avoided.is_empty() {
            let entries = record.avoided.iter().map(|(line, why)| format!("line {line}: {why}")).collect();
            text += &format!(
                "The solution crashes on some input, which is never typed:\n{}",
                self.list(entries, "  ")
            );
        }
        text
    }

    fn mutants(&self) -> String {
        let Audit { failed, doubted, survivors, alike, .. } = self.audit;
        let diffs = |mutants: &[crate::learn::record::Mutant]| {
            self.list(
                mutants.iter().map(|it| format!("line {}: {}  ->  {}", it.line, it.old, it.new)).collect(),
                "  ",
            )
        };
        let (caught, all) = (failed + doubted, failed + doubted + survivors.len());
        let mut text = format!("Of {} of the solution, {caught} are caught", count(all, "mutant"));
        if *doubted > 0 {
            text += &format!(" ({doubted} only for review)");
        }
        text +=
            &if survivors.is_empty() { ".\n".into() } else { format!(". These pass:\n{}", diffs(survivors)) };
        if !alike.is_empty() {
            text += &format!(
                "In {} more, no run found any difference from the solution:\n{}",
                alike.len(),
                diffs(alike)
            );
        }
        text
    }

    fn right_programs(&self) -> String {
        let passing: Vec<&str> =
            self.audit.right.iter().filter(|it| it.1.is_none()).map(|it| it.0.as_str()).collect();
        let mut text = String::new();
        if !passing.is_empty() {
            text += &format!("The solution passes: {}.\n", passing.join(", "));
        }
        for (name, item) in self.audit.right.iter().filter_map(|(name, item)| Some((name, item.as_ref()?))) {
            text += &format!(
                "The solution, {name}, gets `{}` for {}: {}.\n",
                item.verdict.name(),
                item.name,
                item.reason()
            );
            text.extend(item.findings.first().map(feedback::evidence));
        }
        text
    }
}
