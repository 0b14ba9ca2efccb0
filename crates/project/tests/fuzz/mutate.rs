//! Edits such as people make by accident. Most leave the text well formed, so that they reach
//! past the parser.

use std::ops::Range;

use fastrand::Rng;

/// `@` stands for the expression that was there.
const EXPRESSIONS: &str = r#"null|[]|{}|""|0|-1|0.5|1e300|true|"é😀"|[null]|[[]]|{ "" = null }|self|each.value|each.key
count.index|var.any|path.module|uuid()|[@]|[@, @]|{ a = @ }|(@)|"${@}"|"é${@}😀"|(@)[0]|(@)[*]|(@).*.id|(@)["é"]|(@)[var.any]
var.any ? @ : null|var.any ? [] : @|true ? @ : []|try(@, null)|can(@)|sensitive(@)|toset(@)|tolist([@])|jsonencode(@)|jsondecode(@)
length(@)|element(@, count.index)|lookup(@, "a")|merge(@...)|concat(@, [])|format("%s", @)|[for it in @ : it]|(@) == []
{ for k, v in @ : k => v... if v }|"%{if var.any}${@}%{endif}"|"%{for it in @}${it},%{endfor}"|base64encode(@)|file(@)"#;

const FRAGMENTS: &str = "\"|\\\\|\\n|\\u00e9|$${|${var.any}|{|}|[|]|[0]|(|)|,|:|=|.|*|-|/|#|/* é */|\n|\r\n|\t| |é|😀|\u{feff}|--|99999999999999999999";

/// Words, and single characters of any other kind.
fn tokens(text: &str) -> Vec<Range<usize>> {
    let is_word = |it: char| it.is_alphanumeric() || it == '_';
    let mut tokens = Vec::<Range<usize>>::new();
    for (at, character) in text.char_indices() {
        match tokens.last_mut() {
            Some(last) if is_word(character) && text[last.clone()].starts_with(is_word) => {
                last.end = at + character.len_utf8();
            }
            _ => tokens.push(at..at + character.len_utf8()),
        }
    }
    tokens
}

fn edit_line(line: &str, donor: &str, rng: &mut Rng) -> String {
    let own = tokens(line);
    let is_word = |text: &str| text.starts_with(char::is_alphanumeric);
    let word =
        rng.choice(own.iter().filter(|it| is_word(&line[(*it).clone()])).collect::<Vec<_>>());
    let replaced =
        |range: &Range<usize>, new: &str| [&line[..range.start], new, &line[range.end..]].concat();
    let donated = |is_fit: fn(&str) -> bool, rng: &mut Rng| {
        rng.choice(donor.lines().filter(|it| is_fit(it)).collect::<Vec<_>>()).unwrap_or_default()
    };
    let argument = line.split_once(" = ").filter(|_| is_whole_argument(line));
    match (rng.u8(..12), argument, word) {
        (0, Some(_), _) => String::new(),
        (1, ..) => format!("{line}\n{}", donated(is_whole_argument, rng)),
        (2..=6, Some((name, value)), _) => {
            let forms: Vec<_> = EXPRESSIONS.split(['|', '\n']).collect();
            format!("{name} = {}", rng.choice(forms).unwrap().replace('@', value))
        }
        (7, Some((name, value)), _) => {
            let other = donated(is_whole_argument, rng).split_once(" = ");
            format!("{name} = {}", other.map_or(value, |(_, value)| value))
        }
        (..=9, _, Some(word)) => {
            let words = tokens(donor).into_iter().map(|it| &donor[it]).filter(|it| is_word(it));
            replaced(word, rng.choice(words.collect::<Vec<_>>()).unwrap_or_default())
        }
        _ => {
            let token = rng.choice(own).unwrap_or(0..0);
            let fragment = rng.choice(FRAGMENTS.split('|').collect::<Vec<_>>()).unwrap();
            match rng.u8(..3) {
                0 => replaced(&token, ""),
                1 => replaced(&token, fragment),
                _ => replaced(&(token.end..token.end), fragment),
            }
        }
    }
}

fn is_whole_argument(line: &str) -> bool {
    line.contains(" = ") && !line.ends_with(['{', '[', '(']) && !line.contains("<<")
}

/// Makes a few edits, with words and lines from the text itself or from `donor`.
pub fn mutate(text: &str, donor: &str, rng: &mut Rng) -> String {
    let mut lines: Vec<_> = text.lines().map(str::to_owned).collect();
    for _ in 0..rng.usize(1..=2 + lines.len() / 20) {
        let position = rng.usize(..lines.len());
        if !lines[position].starts_with("# file: ") {
            let donor = if rng.u8(..4) == 0 { donor } else { text };
            lines[position] = edit_line(&lines[position], donor, rng);
        }
    }
    let line_end = if rng.u8(..8) == 0 { "\r\n" } else { "\n" };
    lines.join(line_end) + line_end
}
