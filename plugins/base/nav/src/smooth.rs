//! Straightens a path of tile centres into a few long lines.

use ochre_core::{Segment, V2};

/// The most waypoints that one line replaces, which bounds the work for each.
const MAX_SKIPPED: usize = 32;

/// Drops every waypoint that a box can skip. The box is centred on the path and reaches `half` to
/// either side; it fits if the lines that its two outer corners and its centre draw are all clear.
pub fn smooth(path: &[V2], half: V2, is_clear: impl Fn(Segment) -> bool) -> Vec<V2> {
    let fits = |from: V2, to: V2| {
        let descends_rightwards = (to.x > from.x) == (to.y > from.y);
        let corner = V2::new(half.x, if descends_rightwards { -half.y } else { half.y });
        [corner, -corner, V2::ZERO]
            .into_iter()
            .all(|offset| is_clear(Segment::new(from + offset, to + offset)))
    };
    let mut kept = Vec::new();
    let mut rest = path;
    while let [from, ahead @ ..] = rest {
        kept.push(*from);
        let further = ahead.iter().skip(1).take(MAX_SKIPPED);
        rest = &ahead[further.take_while(|to| fits(*from, **to)).count()..];
    }
    kept
}
