//! Between `file:` URIs and paths.

use std::path::{Path, PathBuf};

use lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use tfsight_analysis::join_lexically;

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// Nothing for what is not a file, such as an untitled buffer or a version from git.
pub fn to_path(uri: &Uri) -> Option<PathBuf> {
    Some(join_lexically(Path::new(""), decode(uri.as_ref(), cfg!(windows))?))
}

pub fn from_path(path: &Path) -> Uri {
    encode(&path.to_string_lossy(), cfg!(windows)).into()
}

fn decode(uri: &str, is_windows: bool) -> Option<String> {
    let (_, rest) =
        uri.split_once(':').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("file"))?;
    let rest = percent_decode_str(rest).decode_utf8().ok()?;
    let (host, path) = match rest.strip_prefix("//") {
        Some(rest) => rest.split_at(rest.find('/')?),
        None => ("", &*rest),
    };
    let is_local = matches!(host, "" | "localhost");
    if !is_windows {
        return (is_local && path.starts_with('/')).then(|| path.to_owned());
    }
    let path = match path.as_bytes() {
        // Editors differ on the case of a drive, even from one message to the next.
        [b'/', drive, b':', ..] if is_local => {
            format!("{}{}", char::from(drive.to_ascii_uppercase()), &path[2..])
        }
        _ if is_local => return None,
        _ => format!("//{host}{path}"),
    };
    Some(path.replace('/', "\\"))
}

fn encode(path: &str, is_windows: bool) -> String {
    let path = if is_windows { path.replace('\\', "/") } else { path.to_owned() };
    let lead = match is_windows {
        true if path.starts_with("//") => "",
        true => "///",
        false => "//",
    };
    format!("file:{lead}{}", utf8_percent_encode(&path, ESCAPED))
}

#[cfg(test)]
mod tests {
    use super::{decode, encode};

    #[test]
    fn goes_both_ways() {
        for (uri, path, is_windows) in [
            ("file:///a%20b/%E7%BD%91/50%25%23.tf", "/a b/网/50%#.tf", false),
            ("file:///C:/a%20b/main.tf", r"C:\a b\main.tf", true),
            ("file://server/share/main.tf", r"\\server\share\main.tf", true),
        ] {
            assert_eq!(decode(uri, is_windows).unwrap(), path);
            assert_eq!(encode(path, is_windows), uri);
        }
    }

    #[test]
    fn reads_each_editors_spelling() {
        assert_eq!(decode("file:///c%3A/x.tf", true).unwrap(), r"C:\x.tf");
        for uri in ["file:/网 a.tf", "FILE://localhost/%e7%bd%91%20a.tf"] {
            assert_eq!(decode(uri, false).unwrap(), "/网 a.tf");
        }
        for uri in ["untitled:Untitled-1", "git:/a/main.tf", "file://host/a.tf", "file://"] {
            assert_eq!(decode(uri, false), None);
        }
    }
}
