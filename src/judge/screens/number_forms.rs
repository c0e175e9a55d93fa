//! The ways to write a number besides plain digits.

use super::pieces::Number;
use super::tokens::CURRENCIES;
use crate::judge::reading;

/// The line with `1250.50` in place of `1 250,50` or `1.250,50`.
pub fn with_decimal_points(line: &str) -> String {
    let (mut plain, mut copied) = (String::new(), 0);
    let numerals = reading::numerals(line);
    for (index, span) in numerals.iter().enumerate() {
        let Some((whole, fraction)) = line[span.clone()].split_once(',') else { continue };
        if fraction.len() > 2 || fraction.contains([',', '.']) {
            continue;
        }
        let (mut start, mut digits) = (span.start, whole.replace('.', ""));
        for group in numerals[..index].iter().rev() {
            let is_joined = reading::THOUSANDS_GAPS.contains(&&line[group.end..start]);
            if !is_joined || digits.len() % 3 != 0 || group.len() > 3 || group.start < copied {
                break;
            }
            start = group.start;
            digits.insert_str(0, &line[group.clone()]);
        }
        plain.extend([&line[copied..start], &digits, ".", fraction]);
        copied = span.end;
    }
    plain + &line[copied..]
}

/// Numbers in words, with a decimal comma, with other separators, as a percentage, or as money in the other unit.
pub fn other_readings(line: &str, numbers: &[(u64, std::ops::Range<usize>)]) -> Vec<Number> {
    let mut found = vec![];
    for (value, span) in numbers.iter().cloned() {
        if !line[span].bytes().all(|byte| byte.is_ascii_digit()) {
            found.push(Number::whole(value));
        }
    }
    // These also give the digits on both sides of a decimal point, which are no numbers of their own.
    let numerals = reading::numerals(line);
    let is_part = |number: &Number| {
        let parts = numerals.iter().flat_map(|span| line[span.clone()].split_once('.'));
        parts.flat_map(|(whole, part)| [whole, part]).any(|part| part.parse() == Ok(number.value))
    };
    found.retain(|number| !is_part(number));
    for span in &numerals {
        let numeral = &line[span.clone()];
        if numeral.matches(',').count() == 1 {
            found.extend(Number::parse(&numeral.replace('.', "").replace(',', ".")));
        }
        if let (Some(number), true) = (Number::parse(numeral), line[span.end..].trim_start().starts_with('%'))
        {
            found.push(Number { value: number.value / 100.0, decimals: number.decimals + 2 });
        }
        found.extend(in_other_unit(&line[..span.start], numeral, &line[span.end..]));
    }
    found
}

/// `$0.35` as 35 cents, and `35 cents` as 0.35.
fn in_other_unit(before: &str, numeral: &str, after: &str) -> Option<Number> {
    let (before, after) = (before.trim_end(), after.trim_start());
    let has_decimal_comma = numeral.rsplit_once(',').is_some_and(|(_, digits)| digits.len() <= 2);
    let number = Number::parse(&if has_decimal_comma { numeral.replace(',', ".") } else { numeral.into() })?;
    if after.starts_with("cent") || after.starts_with('\u{a2}') {
        return Some(Number { value: number.value / 100.0, decimals: 2 });
    }
    let is_money =
        before.ends_with(CURRENCIES) || after.starts_with(CURRENCIES) || after.starts_with("dollar");
    (is_money && number.decimals > 0).then(|| Number { value: (number.value * 100.0).round(), decimals: 0 })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_has_other_readings() {
        let values = |line| {
            other_readings(line, &reading::numbers_at(line))
                .iter()
                .map(|number| number.value)
                .collect::<Vec<_>>()
        };
        assert!(values("1.400,50 \u{20ac}").contains(&1400.5));
        assert_eq!(with_decimal_points("3 x 12 250,50 $, 1.400,5; 1,2,3"), "3 x 12250.50 $, 1400.5; 1,2,3");
        assert!(values("on your third try, 25%").starts_with(&[3.0, 0.25]));
        assert!(values("12.75 m").is_empty());
        for (line, other) in [("$0.35", 35.0), ("$0.6", 60.0), ("1,45 $", 145.0), ("35 cents", 0.35)] {
            assert!(values(line).contains(&other), "{line}");
        }
    }
}
