//! Laying a chain of bones along a curve.

use glam::{DQuat, DVec3};

/// Straight pieces from each point of a curve to the next.
const PIECES: u32 = 48;

/// For each of `distances` along the Catmull-Rom spline through `points`: the place, and the
/// rotation that takes the unit vector `axis` along the spline there. It does not twist, and it
/// goes straight on past either end. With under two different points there is no answer.
pub fn poses_on_curve(points: &[DVec3], distances: &[f64], axis: DVec3) -> Vec<(DVec3, DQuat)> {
    let mut line = sampled(points);
    line.dedup_by(|a, b| a.distance(*b) < 1e-9);
    let (mut start, mut turn) = (0.0, DQuat::IDENTITY);
    let mut pieces = Vec::new();
    for (&from, &to) in line.iter().zip(line.iter().skip(1)) {
        let (heading, length) = (to - from).normalize_and_length();
        // The least turn from one piece to the next is what keeps it from twisting.
        turn = (DQuat::from_rotation_arc((turn * axis).normalize(), heading) * turn).normalize();
        pieces.push((start, from, heading, turn));
        start += length;
    }
    let pose = |&distance: &f64| {
        let place = pieces.partition_point(|piece| piece.0 <= distance).saturating_sub(1);
        let &(start, from, heading, turn) = pieces.get(place)?;
        Some((from + heading * (distance - start), turn))
    };
    distances.iter().map_while(pose).collect()
}

fn sampled(points: &[DVec3]) -> Vec<DVec3> {
    let spans = points.iter().zip(points.iter().skip(1)).enumerate();
    let along = spans.flat_map(|(place, (&from, &to))| {
        let before = place.checked_sub(1).map_or(2.0 * from - to, |place| points[place]);
        let after = points.get(place + 2).copied().unwrap_or(2.0 * to - from);
        let (leaving, arriving) = ((to - before) / 2.0, (after - from) / 2.0);
        (0..=PIECES).map(move |piece| {
            let share = f64::from(piece) / f64::from(PIECES);
            let bend = (leaving - (to - from)) * (1.0 - share) - (arriving - (to - from)) * share;
            from.lerp(to, share) + bend * share * (1.0 - share)
        })
    });
    along.filter(|point| point.is_finite()).collect()
}
