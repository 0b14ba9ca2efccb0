//! Which names announce a secret.

/// A name ends in one of these, whatever its case and separators.
pub const MARKERS: [&str; 12] = [
    "password",
    "passwd",
    "passphrase",
    "pwd",
    "secret",
    "token",
    "credential",
    "psk",
    "connectionstring",
    "securestring",
    "secretstring",
    "authorization",
];

/// The kinds of key that are secret.
const KEY_KINDS: [&str; 17] = [
    "access",
    "account",
    "admin",
    "api",
    "app",
    "auth",
    "client",
    "encryption",
    "license",
    "master",
    "primary",
    "private",
    "secondary",
    "secret",
    "shared",
    "signing",
    "workspace",
];

/// These may follow the marker. Any other word makes a name such as `password_length`.
const SUFFIXES: [&str; 10] =
    ["s", "value", "base", "b", "wo", "pem", "hash", "text", "plain", "override"];

/// Whether an argument, key or variable of this name holds a password, a key or the like.
pub fn is_secret_name(name: &str) -> bool {
    let last_word = name.rsplit(['_', '-']).next().unwrap_or(name);
    let has_marker = |name: &str| {
        MARKERS.iter().any(|marker| strip_word(name, marker).is_some())
            || strip_word(name, "key")
                .is_some_and(|kind| KEY_KINDS.iter().any(|word| strip_word(kind, word).is_some()))
    };
    has_marker(name)
        || SUFFIXES.iter().filter_map(|suffix| strip_word(name, suffix)).any(has_marker)
        || ["pass", "pw", "sas"].iter().any(|word| last_word.eq_ignore_ascii_case(word))
        || is_misspelt_password(last_word)
}

/// What comes before `word`, if the name ends in it. Separators and digits do not count.
fn strip_word<'n>(name: &'n str, word: &str) -> Option<&'n str> {
    let mut letters = name.bytes().enumerate().rev().filter(|(_, byte)| byte.is_ascii_alphabetic());
    let mut start = name.len();
    for expected in word.bytes().rev() {
        start = letters.next().filter(|(_, byte)| byte.to_ascii_lowercase() == expected)?.0;
    }
    Some(&name[..start])
}

/// A misspelt argument is just the one that a finding shows.
fn is_misspelt_password(word: &str) -> bool {
    word.starts_with(['p', 'P'])
        && (7..=9).contains(&word.len())
        && strsim::osa_distance(&word.to_ascii_lowercase(), "password") <= 1
}
