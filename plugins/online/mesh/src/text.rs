//! Makes a peer's text safe to show.

/// At most `limit` characters of `text`, without any that would steer a terminal.
pub fn printable(text: &str, limit: usize) -> String {
    let printable = text.trim().chars().filter(|it| !it.is_control());
    printable.take(limit).collect()
}
