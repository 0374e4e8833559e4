//! Cuts a JSON array, or JSON that is spread over lines, into its objects without holding it whole.

use std::io::{self, BufRead};

/// How far the cutting has come.
#[derive(Default)]
pub(super) struct Values {
    line_breaks: u64,
    open_arrays: i64,
}

impl Values {
    /// Reads the next value into `bytes`, keeping little more than `limit` of them, and gives its first line.
    pub(super) fn next(
        &mut self,
        input: &mut impl BufRead,
        bytes: &mut Vec<u8>,
        limit: usize,
    ) -> io::Result<Option<u64>> {
        let (mut line, mut depth, mut is_in_string, mut is_escaped) = (None, 0u64, false, false);
        loop {
            let buffer = input.fill_buf()?;
            let end = buffer.iter().position(|&byte| {
                self.line_breaks += u64::from(byte == b'\n');
                let is_between = depth == 0 && !is_in_string && (byte.is_ascii_whitespace() || b"[],".contains(&byte));
                if is_between {
                    self.open_arrays += i64::from(byte == b'[') - i64::from(byte == b']');
                    return line.is_some();
                }
                line.get_or_insert(self.line_breaks + 1);
                bytes.extend((bytes.len() <= limit).then_some(byte));
                match byte {
                    // No string holds a line break, so a quote that is missing spoils only its own line.
                    b'\n' => is_in_string = false,
                    b'"' if !is_escaped => is_in_string = !is_in_string,
                    b'{' if !is_in_string => depth += 1,
                    b'}' if !is_in_string => depth = depth.saturating_sub(1),
                    _ => {}
                }
                is_escaped = byte == b'\\' && !is_escaped;
                byte == b'}' && depth == 0 && !is_in_string
            });
            let length = end.map_or(buffer.len(), |end| end + 1);
            input.consume(length);
            if length == 0 && line.is_none() && self.open_arrays > 0 {
                return Err(io::Error::new(io::ErrorKind::UnexpectedEof, "the file ends before its JSON array does"));
            }
            if end.is_some() || length == 0 {
                return Ok(line);
            }
        }
    }
}
