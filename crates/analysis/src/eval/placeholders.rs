//! Text that a person or a pipeline replaces before Terraform runs.

use crate::Marks;

/// A longer string is a document, in which one such word decides nothing.
const MAX_LENGTH: usize = 120;
const WORDS: [&str; 14] = [
    "changeme",
    "change_me",
    "change-me",
    "fill in",
    "fill_me",
    "fixme",
    "placeholder",
    "redacted",
    "replace_",
    "replace-",
    "set this",
    "xx.",
    "xxx",
    "your",
];

/// Every literal is asked about, and most of its words start with another letter.
const INITIALS: u32 = {
    let (mut bits, mut at) = (0, 0);
    while at < WORDS.len() {
        (bits, at) = (bits | letter_bit(WORDS[at].as_bytes()[0]), at + 1);
    }
    bits
};

const fn letter_bit(letter: u8) -> u32 {
    1 << (letter % 32)
}

pub(super) fn marks_of(text: &str) -> Marks {
    if text.len() <= MAX_LENGTH && is_placeholder(text) {
        Marks::PLACEHOLDER
    } else {
        Marks::empty()
    }
}

fn is_placeholder(text: &str) -> bool {
    let bytes = text.as_bytes();
    let has_word = |at: usize| {
        let starts = |word: &&str| {
            let start = bytes.get(at..at + word.len());
            start.is_some_and(|it| it.eq_ignore_ascii_case(word.as_bytes()))
        };
        INITIALS & letter_bit(bytes[at]) != 0 && WORDS.iter().any(starts)
    };
    let mut is_in_word = false;
    matches!(text, "TODO" | "TBD" | "...")
        || bytes.iter().enumerate().any(|(at, byte)| {
            let follows_letter = std::mem::replace(&mut is_in_word, byte.is_ascii_alphabetic());
            match byte {
                _ if is_in_word => !follows_letter && has_word(at),
                // `(?P<name>` is a group of a regular expression.
                b'<' => !text[..at].ends_with(['?', 'P']) && encloses(&text[at..], "<", ">"),
                b'#' => encloses(&text[at..], "#{", "}"),
                b'{' => encloses(&text[at..], "{{", "}}"),
                b'$' => encloses(&text[at..], "$(", ")"),
                b'_' => encloses(&text[at..], "__", "__"),
                _ => false,
            }
        })
}

/// Whether the text starts with a name between these delimiters.
fn encloses(text: &str, open: &str, close: &str) -> bool {
    let inner = text.strip_prefix(open).and_then(|rest| rest.split_once(close));
    inner.is_some_and(|(name, _)| {
        name.trim_start().starts_with(char::is_alphabetic)
            && name.chars().all(|c| c.is_alphanumeric() || " _-.".contains(c))
    })
}

#[cfg(test)]
mod tests {
    use super::is_placeholder;

    #[test]
    fn knows_the_usual_spellings() {
        let placeholders = "app-<team>-kv #{location}# __REGION__ {{env}} $(subscription) REPLACE_ME \
                            xx.xx.xx.xxx/32 vpc-xxxxxxxx YOUR_PROJECT_ID TODO";
        for text in placeholders.split(' ') {
            assert!(is_placeholder(text), "{text}");
        }
        for text in
            ["", "shop", "a < b", "(?P<zone>.*)", "a__b", "5xx", "replacement", "{\"a\":{}}"]
        {
            assert!(!is_placeholder(text), "{text}");
        }
    }
}
