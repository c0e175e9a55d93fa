//! Holds a function against expected calls that come with a handout's rules.

use super::screens::{Comparison, Habits, Reader, Seen};
use super::{Call, Flaw, Judgement, Runner, Scorecard, causes, reading};
use crate::driver::{Read, Returned};
use crate::expect::{CallRules, Case, Function, Pauses, ScreenRules, ValueRule, Way};
use crate::value::Value;
use anyhow::Result;

/// A call that has been made.
struct Tried<'a> {
    case: &'a Case,
    rules: &'a CallRules,
    call: Call,
    /// Why it has not returned after just its input.
    wrong_flow: Option<Flaw>,
    seen: Vec<Seen>,
}

/// A result with `None`, or else the argument at this place.
type Part = Option<usize>;

pub fn judge(function: &Function, runner: &mut Runner, card: &mut Scorecard) -> Result<()> {
    let all = make_calls(function, runner)?;
    let returned: Vec<&Tried> =
        all.iter().filter(|it| it.wrong_flow.is_none() && !it.rules.has_free_input).collect();
    let right = returned.iter().filter(|tried| !tried.has_wrong_truth());
    let habits = Habits::learn(&right.map(|tried| tried.comparison()).collect::<Vec<_>>());
    for tried in &all {
        let rules = tried.rules;
        if rules.needs.is_some_and(|check| !card.is_open(check)) {
            continue;
        }
        if let Some(flaw) = tried.wrong_flow.clone().or_else(|| tried.returns_its_text()) {
            rules.checks.iter().for_each(|check| card.add(*check, flaw.clone().given(&rules.given)));
        } else if !rules.has_free_input {
            judge_returned(function, tried, &returned, &habits, runner, card);
        }
    }
    card.wording = habits.wording;
    Ok(())
}

/// Leaves out the calls of a check once one of them has not returned, since that may take long.
fn make_calls<'a>(function: &'a Function, runner: &mut Runner) -> Result<Vec<Tried<'a>>> {
    let reader = Reader::new(Some(runner.program), function.cases.iter().map(|case| &case.play));
    let (mut all, mut lost) = (vec![], vec![]);
    for case in &function.cases {
        let Some(rules) = &case.rules else { continue };
        if lost.contains(&rules.checks[0]) || rules.needs.is_some_and(|check| lost.contains(&check)) {
            continue;
        }
        let (lines, script) = (case.play.lines(), &screen_rules(case, 0).script);
        let asker = match rules.pauses {
            Pauses::Outside(asker) => {
                Some(runner.name(asker).to_string()).filter(|it| runner.outline.uses(it))
            }
            _ => None,
        };
        let is_pause = |read: &Read, call: &Call| {
            let is_aside = call.lines_read() == lines.len() || call.library_calls.is_empty();
            let is_outside = asker.as_ref().is_some_and(|asker| !read.is_inside(asker));
            matches!(rules.pauses, Pauses::All) || (is_outside && is_aside)
        };
        let call = runner.call_with(&function.name, &case.arguments, &lines, script, is_pause)?;
        let wrong_flow = wrong_flow(case, rules, &call);
        if wrong_flow.is_some() {
            lost.extend(&rules.checks);
        }
        let seen = reader.read_all(&case.play, call.printed.iter().map(String::as_str));
        all.push(Tried { case, rules, call, wrong_flow, seen });
    }
    Ok(all)
}

fn screen_rules(case: &Case, at: usize) -> &ScreenRules {
    case.play.screens[at].rules.as_ref().expect("a call with rules has them for each screen")
}

fn wrong_flow(case: &Case, rules: &CallRules, call: &Call) -> Option<Flaw> {
    let rule = screen_rules(case, call.lines_read()).flow;
    let wanted = if rules.result.is_some() {
        format!("it returns {}", case.result.brief())
    } else {
        "it returns".into()
    };
    let returned = match call.returned() {
        Err(flaw) if call.is_still_asking() && flaw.is_failure() && !rules.has_free_input => {
            let said = reading::excerpt(&call.printed[call.lines_read()]) + "\n(it waits for more input)";
            return Some(Flaw::from(rule).expected(wanted, said).at(flaw.place));
        }
        Err(flaw) => return Some(*flaw),
        Ok(_) if rules.has_free_input => return None,
        Ok(returned) => returned,
    };
    if let Some((_, rule)) = rules.once.as_ref().filter(|(name, _)| !call.library_calls.contains_key(name)) {
        return Some(Flaw::from(*rule));
    }
    let rule = if returned.value == Value::None { rule.broken(Way::NoResult) } else { rule };
    let flaw =
        Flaw::from(rule).expected("it asks for input", format!("it returns {}", returned.value.brief()));
    (call.lines_read() < case.play.typed.len()).then_some(flaw)
}

fn judge_returned(
    function: &Function,
    tried: &Tried,
    all: &[&Tried],
    habits: &Habits,
    runner: &mut Runner,
    card: &mut Scorecard,
) {
    let rules = tried.rules;
    let mut flaws = vec![];
    if let Some((name, rule)) = rules.once.as_ref().filter(|(name, _)| tried.call.library_calls[name] > 1) {
        let calls = format!("{} calls", tried.call.library_calls[name]);
        flaws.push((rule.check, Flaw::from(rule.broken(Way::WrongValue)).expected("1 call", calls)));
    }
    let arguments = rules.arguments.iter().map(|(place, wanted)| (Some(*place), wanted));
    for (part, wanted) in arguments.chain(rules.result.iter().map(|wanted| (None, wanted))) {
        if tried.is_wrong(part) && card.is_open(wanted.rule.check) {
            flaws.push((wanted.rule.check, explain(function, tried, part, wanted, all, runner)));
        }
    }
    let mut screens = Judgement::default();
    habits.hold_to_rules(tried.comparison(), &mut screens);
    for breach in screens.breaches {
        // A function that gives the wrong verdict prints the message that goes with it, which is no second fault.
        let wrong_truth = flaws.last().filter(|(_, flaw)| tried.has_wrong_truth() && flaw.is_failure());
        flaws.push((breach.check, wrong_truth.map_or(breach.flaw, |(_, flaw)| flaw.clone())));
    }
    for (check, flaw) in flaws {
        card.add(check, flaw.given(&rules.given));
    }
}

/// Names a cause or a known mistake only if it explains this part of every call in which it is wrong.
fn explain(
    function: &Function,
    tried: &Tried,
    part: Part,
    wanted: &ValueRule,
    all: &[&Tried],
    runner: &mut Runner,
) -> Flaw {
    let wrong: Vec<&&Tried> = all.iter().filter(|other| other.is_wrong(part)).collect();
    let is_made = |mistake: &usize| {
        let predicted =
            |it: &Tried| Some(it.rule_for(part)?.mistakes.get(*mistake)?.2.equals(it.actual(part)));
        wrong.iter().all(|it| predicted(it) != Some(false))
    };
    let actual = tried.actual(part);
    let mut flaw = match ((0..wanted.mistakes.len()).find(is_made), actual) {
        (Some(mistake), _) => Flaw::new(wanted.mistakes[mistake].0).hint(wanted.mistakes[mistake].1),
        (None, Value::None) => wanted.rule.broken(Way::NoResult).into(),
        (None, value) if value.number().is_none() => wanted.rule.broken(Way::WrongType).into(),
        (None, _) => wanted.rule.into(),
    };
    let Some(place) = part else {
        return flaw.expected(
            format!("it returns {}", tried.case.result.brief()),
            format!("it returns {}", actual.brief()),
        );
    };
    let (case, name) = (tried.case, function.parameter(place));
    let is_left_alone = |it: &&&Tried| *it.actual(part) == it.case.arguments[place];
    let mut is_about_aliases = !function.changes(place);
    if wrong.iter().all(is_left_alone) && !is_about_aliases {
        let cause = causes::left_unchanged(runner, &function.name, (place, name), tried.actual(None));
        is_about_aliases = cause.is_some();
        flaw = cause.unwrap_or(flaw);
    }
    if is_about_aliases {
        flaw = flaw.drawn(runner.draw(
            &function.name,
            &case.arguments,
            &case.play.lines(),
            &screen_rules(case, 0).script,
        ));
    }
    flaw.expected(format!("{name} is {}", case.after[place].brief()), format!("{name} is {}", actual.brief()))
}

impl Tried<'_> {
    fn comparison(&self) -> Comparison<'_> {
        Comparison::of_call(&self.case.play, &self.seen)
    }

    fn rule_for(&self, part: Part) -> Option<&ValueRule> {
        let Some(place) = part else { return self.rules.result.as_ref() };
        self.rules.arguments.iter().find(|(other, _)| *other == place).map(|(_, wanted)| wanted)
    }

    fn actual(&self, part: Part) -> &Value {
        let Ok(Returned { value, arguments, .. }) = self.call.returned() else { return &Value::None };
        part.map_or(value, |place| arguments.get(place).unwrap_or(&Value::None))
    }

    fn is_wrong(&self, part: Part) -> bool {
        let (Some(wanted), actual) = (self.rule_for(part), self.actual(part)) else { return false };
        let expected = part.map_or(&self.case.result, |place| &self.case.after[place]);
        // A new list must not be the one that the function was given.
        let is_shared = self.call.returned().is_ok_and(|it| it.is_argument && it.value == *actual);
        if part.is_some() && is_shared && self.case.result.can_change() {
            return true;
        }
        let is_right =
            if wanted.any_order { expected.equals_in_any_order(actual) } else { expected.equals(actual) };
        !is_right && wanted.also_right.as_ref() != Some(actual)
    }

    /// Whether it has said `True` for `False`, or the other way round.
    fn has_wrong_truth(&self) -> bool {
        matches!(self.case.result, Value::Bool(_))
            && self.is_wrong(None)
            && self.actual(None).whole().is_some()
    }

    fn returns_its_text(&self) -> Option<Flaw> {
        let should_print = self.case.result == Value::None && !self.case.play.screens[0].demands().is_empty();
        if !should_print || !self.call.output().trim().is_empty() || *self.actual(None) == Value::None {
            return None;
        }
        let flaw =
            Flaw::new("it returns its text instead of printing it").hint("Print it, and return no value.");
        Some(flaw.expected("it prints", format!("it returns {}", self.actual(None).brief())))
    }
}
