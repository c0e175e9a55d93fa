//! Holds a function that only draws against the solution's outcomes, however it draws.

use super::{Flaw, Runner, Scorecard};
use crate::driver::Draws;
use crate::expect::{Check, Draw, Function, Lottery};
use crate::value::{Value, listed, shortened};
use anyhow::Result;
use std::collections::BTreeMap;

pub const MOST_CALLS: Check = Check("most calls");
pub const EVERY_CALL: Check = Check("every call");

/// The calls of one function: at first, and at most while an outcome is still missing.
const FIRST_CALLS: usize = 600;
const MOST_CALLS_MADE: usize = 4000;
/// An outcome is never drawn if the odds against missing it are e to this power: three million to one.
const OVERDUE: f64 = 15.0;
/// If each of the solution's outcomes has come this often, it has no others.
const SETTLED: usize = 8;
/// A frequency is wrong when it is this many standard deviations off.
const DEVIATIONS: f64 = 6.0;
/// One that is this many off is worth more calls.
const SUSPECT: f64 = 3.5;
/// A longer list is judged by its first places.
const MOST_PLACES: usize = 8;
/// Of this many words, such as kinds of weather, a handout says how likely each is.
const FEW_WORDS: usize = 6;
const RESULT: &str = "the result";

/// For each thing that can be said of a result, such as "its length", how often each answer has come.
#[derive(Default)]
struct Counts {
    answers: BTreeMap<String, BTreeMap<String, usize>>,
    calls: usize,
    /// The least and the greatest result, if they are numbers.
    span: Option<(f64, f64)>,
}

impl Counts {
    fn add(&mut self, result: &Value, times: usize, tenths_of: Option<(f64, f64)>) {
        let mut facts = vec![];
        describe(RESULT, result, 0, &mut facts);
        if let (Some(number), Some((least, most))) = (result.number(), tenths_of) {
            let tenth = ((number - least) / (most - least) * 10.0).clamp(0.0, 9.0).floor();
            facts.push(("the tenth of its range that the result is in".into(), (tenth + 1.0).to_string()));
        }
        for (subject, answer) in facts {
            *self.answers.entry(subject).or_default().entry(answer).or_default() += times;
        }
        self.calls += times;
        if let Some(number) = result.number() {
            let (least, most) = self.span.unwrap_or((number, number));
            self.span = Some((least.min(number), most.max(number)));
        }
    }

    fn count(&self, subject: &str, answer: &str) -> usize {
        self.answers.get(subject).and_then(|answers| answers.get(answer)).copied().unwrap_or_default()
    }

    fn each(&self) -> impl Iterator<Item = (&String, &String, usize)> {
        let answers = self.answers.iter();
        answers.flat_map(|(subject, answers)| {
            answers.iter().map(move |(answer, count)| (subject, answer, *count))
        })
    }
}

fn describe(subject: &str, value: &Value, depth: usize, facts: &mut Vec<(String, String)>) {
    facts.push((format!("{subject}'s type"), value.kind().into()));
    let plain = if matches!(value, Value::Float(_)) { value.whole().map(Value::Int) } else { None };
    facts.push((subject.into(), plain.as_ref().unwrap_or(value).to_string()));
    let letters: Option<Vec<Value>> =
        value.as_str().map(|text| text.chars().map(|c| Value::Str(c.into())).collect());
    let Some(items) = letters.as_deref().or(value.items()) else { return };
    if depth == 2 || (letters.is_some() && items.len() == 1) {
        return;
    }
    let mut sorted: Vec<String> = items.iter().map(Value::to_string).collect();
    sorted.sort();
    facts.push((format!("{subject}'s length"), items.len().to_string()));
    facts.push((format!("{subject} in sorted order"), sorted.join(", ")));
    sorted.dedup();
    let repeats = if sorted.len() < items.len() { "has a repeat" } else { "has no repeat" };
    facts.push((format!("what can be said of {subject}"), format!("that it {repeats}")));
    for (place, item) in items.iter().enumerate().take(MOST_PLACES) {
        describe(&format!("item {place} of {subject}"), item, depth + 1, facts);
    }
}

pub fn judge(function: &Function, runner: &mut Runner, card: &mut Scorecard) -> Result<()> {
    for lottery in &function.lotteries {
        let Some((flaw, is_gross)) = draw(function, lottery, runner)? else { continue };
        let call = format!("{}({})", runner.name(&function.name), shortened(listed(&lottery.arguments)));
        let flaw = flaw.given(format!("With many calls of {call}"));
        card.add(EVERY_CALL, flaw.clone());
        if is_gross {
            card.add(MOST_CALLS, flaw);
        }
        break;
    }
    Ok(())
}

/// What is wrong, and whether most calls show it.
fn draw(function: &Function, lottery: &Lottery, runner: &mut Runner) -> Result<Option<(Flaw, bool)>> {
    let (mut ours, mut theirs) = (Counts::default(), Counts::default());
    lottery.results.iter().for_each(|(result, times)| ours.add(result, *times, None));
    let range = if lottery.results.len() > 100 { ours.span } else { None };
    if range.is_some() {
        ours = Counts::default();
        lottery.results.iter().for_each(|(result, times)| ours.add(result, *times, range));
    }
    let mut theirs_sorted = Counts::default();
    let share = function.lotteries.len();
    for made in 0..MOST_CALLS_MADE / share {
        // The first two calls are steered to both ends. The others are served nothing, and so are seeded.
        let end = |index| vec![Draw { index, size: 1 << 30, ..Draw::default() }; 50];
        let list = [0, (1 << 30) - 1].get(made).map(|&index| end(index));
        runner.session.next_draws =
            (made <= 2).then(|| Draws { list: list.unwrap_or_default(), ..Draws::default() });
        let call = runner.call(&function.name, &lottery.arguments)?;
        let returned = match call.returned() {
            Ok(returned) => returned,
            Err(flaw) => return Ok(Some((*flaw, made < 3))),
        };
        if lottery.changes_arguments {
            let value = if function.returns_something() { returned.value.clone() } else { Value::None };
            theirs.add(&Value::Tuple { tuple: [&[value], &returned.arguments[..]].concat() }, 1, range);
        } else if !function.may_change_arguments && returned.arguments != lottery.arguments {
            let flaw = Flaw::new("it changes an argument, which belongs to its caller")
                .expected(shortened(listed(&lottery.arguments)), shortened(listed(&returned.arguments)));
            return Ok(Some((flaw.switch("changed_arguments = \"free\""), false)));
        } else {
            theirs.add(&returned.value, 1, range);
            if lottery.has_open_order {
                theirs_sorted.add(&in_one_order(&returned.value), 1, None);
            }
        }
        let is_a_round = theirs.calls % (FIRST_CALLS / share) == 0;
        if is_a_round && is_settled(&ours, &theirs) {
            break;
        }
    }
    let are_whole = lottery.results.iter().all(|(result, _)| matches!(result, Value::Int(_)));
    let flaw = compare(&ours, &theirs, are_whole);
    if flaw.is_none() || !lottery.has_open_order {
        return Ok(flaw);
    }
    let mut ours_sorted = Counts::default();
    lottery.results.iter().for_each(|(result, times)| ours_sorted.add(&in_one_order(result), *times, None));
    let other_order = Flaw::unread("it gives the right items, but in an order that the solution does not");
    Ok(compare(&ours_sorted, &theirs_sorted, false).or(Some((other_order, false))))
}

fn in_one_order(value: &Value) -> Value {
    let Value::List(items) = value else { return value.clone() };
    let mut items = items.clone();
    items.sort_by_key(Value::to_string);
    Value::List(items)
}

/// Whether more calls would hardly change the verdict.
fn is_settled(ours: &Counts, theirs: &Counts) -> bool {
    let is_suspect =
        farthest(ours, theirs).is_some_and(|gap| (SUSPECT..DEVIATIONS).contains(&gap.deviations));
    !is_suspect && missing(ours, theirs).is_none_or(|(_, _, due)| due >= OVERDUE)
}

/// How the frequencies of one answer differ.
struct Gap<'a> {
    subject: &'a str,
    answer: &'a str,
    /// The solution's, and the program's.
    shares: [f64; 2],
    deviations: f64,
}

fn farthest<'a>(ours: &'a Counts, theirs: &Counts) -> Option<Gap<'a>> {
    let (n, m) = (ours.calls as f64, theirs.calls as f64);
    let mut farthest: Option<Gap> = None;
    for (subject, answer, count) in ours.each().filter(|(_, _, count)| *count >= SETTLED) {
        let (p, q) = (count as f64 / n, theirs.count(subject, answer) as f64 / m);
        let pooled = (p * n + q * m) / (n + m);
        let deviations = (p - q).abs() / ((pooled * (1.0 - pooled) * (1.0 / n + 1.0 / m)).sqrt() + 1e-9);
        if farthest.as_ref().is_none_or(|gap| deviations > gap.deviations) {
            farthest = Some(Gap { subject, answer, shares: [p, q], deviations });
        }
    }
    farthest
}

/// Of the solution's regular outcomes that have not come, the likeliest, and how overdue it is.
fn missing<'a>(ours: &'a Counts, theirs: &Counts) -> Option<(&'a String, &'a String, f64)> {
    let absent = ours
        .each()
        .filter(|(subject, answer, count)| *count >= SETTLED && theirs.count(subject, answer) == 0);
    let (subject, answer, count) =
        absent.min_by_key(|(subject, _, count)| (usize::MAX - count, subject.len()))?;
    // Among many outcomes, some come often by luck. So the odds are those that all fell to the solution's calls.
    let our_share = ours.calls as f64 / (ours.calls + theirs.calls) as f64;
    Some((subject, answer, -our_share.ln() * count as f64))
}

fn compare(ours: &Counts, theirs: &Counts, are_whole: bool) -> Option<(Flaw, bool)> {
    let hint =
        "Check the range of your random draw: randint includes both ends, and randrange leaves out the last.";
    let is_impossible = |(subject, answer, _): &(&String, &String, usize)| {
        let known = ours.answers.get(*subject);
        known.is_some_and(|known| {
            known.values().all(|&count| count >= SETTLED) && !known.contains_key(*answer)
        })
    };
    if let Some((subject, answer, count)) =
        theirs.each().filter(is_impossible).min_by_key(|it| it.0.len() + it.1.len())
    {
        let flaw = Flaw::new("it can give a result that it should never give");
        let actual = format!("{subject} is sometimes {}", shortened(answer));
        return Some((flaw.expected("that never happens", actual).hint(hint), count * 2 > theirs.calls));
    }
    if let (Some(span), Some((least, most)), true) = (ours.span, theirs.span, are_whole)
        && (least < span.0 || most > span.1)
    {
        let flaw = Flaw::new("it can give a result that it should never give");
        return Some((
            flaw.expected(format!("from {} to {}", span.0, span.1), format!("from {least} to {most}"))
                .hint(hint),
            false,
        ));
    }
    if let Some((subject, answer, _)) = missing(ours, theirs).filter(|(_, _, due)| *due >= OVERDUE) {
        let is_fixed = theirs.answers.values().all(|answers| answers.len() == 1);
        let flaw = Flaw::new(if is_fixed {
            "it always gives the same result"
        } else {
            "there is a result that it never gives"
        });
        let wanted = format!("{subject} is sometimes {}", shortened(answer));
        return Some((
            flaw.expected(wanted, format!("never, in {} calls", theirs.calls)).hint(hint),
            is_fixed,
        ));
    }
    let gap = farthest(ours, theirs).filter(|gap| gap.deviations >= DEVIATIONS)?;
    let [expected, actual] = gap.shares.map(|share| {
        format!("{} is {} in {:.0}% of calls", gap.subject, shortened(gap.answer), share * 100.0)
    });
    // A handout that asks for a random board or hand seldom says how likely each is.
    let is_a_word = |result: &String| result.starts_with(['\'', '"']);
    let results = ours.answers.get(RESULT);
    let is_one_of_few_words = results.is_some_and(|it| it.len() <= FEW_WORDS && it.keys().all(is_a_word));
    let verdict = if ours.span.is_some() || is_one_of_few_words { Flaw::new } else { Flaw::unread };
    Some((verdict("its results are not as likely as the solution's").expected(expected, actual), false))
}
