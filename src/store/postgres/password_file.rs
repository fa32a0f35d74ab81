//! libpq's password file, whose lines are `HOST:PORT:DATABASE:USER:PASSWORD`.

use std::{fs, io, path::Path};

/// The text of the file. As in libpq, there is none where others than its owner have access.
pub(super) fn read(path: &Path) -> io::Result<String> {
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::mode(&fs::metadata(path)?) & 0o077 != 0 {
        return Err(io::Error::other("others have access to it; chmod 600 mends that"));
    }
    Ok(encoding_rs::UTF_8.decode(&fs::read(path)?).0.into())
}

/// The password on the first line whose fields are `wanted`, or `*`.
pub(super) fn find(text: &str, wanted: [&str; 4]) -> Option<String> {
    text.lines().map(fields).find_map(|fields| {
        let fits = fields.iter().zip(wanted).all(|(field, wanted)| field == "*" || field == wanted);
        fields.get(wanted.len()).filter(|_| fits).cloned()
    })
}

/// A backslash makes the next character an ordinary one.
fn fields(line: &str) -> Vec<String> {
    let (mut fields, mut field, mut characters) = (Vec::new(), String::new(), line.chars());
    while let Some(character) = characters.next() {
        match character {
            ':' => fields.push(std::mem::take(&mut field)),
            '\\' => field.push(characters.next().unwrap_or('\\')),
            _ => field.push(character),
        }
    }
    fields.push(field);
    fields
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_line_that_fits_gives_the_password() {
        let text = "# db:*:*:*:no\r\ndb:1\r\n\\:\\:1:*:*:ada:a\\:b\\\\\r\n*:5432:*:*:any\r\n";
        assert_eq!(find(text, ["::1", "5432", "games", "ada"]).unwrap(), "a:b\\");
        assert_eq!(find(text, ["db", "5432", "games", "ada"]).unwrap(), "any");
        assert_eq!(find(text, ["db", "1", "games", "ada"]), None);
    }
}
