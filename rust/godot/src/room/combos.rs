//! Which attacks share a lane of the timeline, and where each of them lies on it.

use enemy_attacks_core::Difficulty;
use enemy_attacks_core::table::LONGEST_COMBO;
use serde::Serialize;

use super::enemy_rows::EnemyRows;
use super::{dry_run, lanes};

/// One attack on a lane.
#[derive(Serialize)]
pub struct Part {
    row: usize,
    /// Each branch has a line of its own, counted down from 0.
    line: usize,
    /// The time on the lane at which its own time is 0, and at which it is first seen.
    /// They differ by the telegraph that a follow-up goes without.
    zero: f64,
    start: f64,
    /// Where the next part of its line takes over.
    cut: Option<f64>,
    /// The part that it follows, and the place of the follow-up among that one's.
    after: Option<[usize; 2]>,
}

/// A lane for each opener, and then for each row that none of them leads to, in the rows' order.
pub fn combos(enemy: &EnemyRows, difficulty: Difficulty) -> Vec<Vec<Part>> {
    let opens = |row| enemy.plan(row).is_none_or(|(_, plan)| plan.attack().opener);
    let mut is_followed = vec![false; enemy.rows.len()];
    for next in enemy.kit.entry().attacks.iter().flat_map(|attack| &attack.next) {
        enemy.row_named(&next.attack).into_iter().for_each(|row| is_followed[row] = true);
    }
    let mut rows: Vec<_> = (0..enemy.rows.len()).collect();
    rows.sort_by_key(|&row| (!opens(row), is_followed[row]));
    let (mut combos, mut is_shown) = (Vec::new(), vec![false; rows.len()]);
    for row in rows {
        if opens(row) || !is_shown[row] {
            let mut parts =
                vec![Part { row, line: 0, zero: 0.0, start: 0.0, cut: None, after: None }];
            follow(enemy, difficulty, &mut parts, 0);
            parts.iter().for_each(|part| is_shown[part.row] = true);
            combos.push(parts);
        }
    }
    combos.sort_by_key(|parts| parts[0].row);
    combos
}

/// Adds what follows the part at `place`. An attack comes once on a lane, so a loop ends.
fn follow(enemy: &EnemyRows, difficulty: Difficulty, parts: &mut Vec<Part>, place: usize) {
    let Some((_, plan)) = enemy.plan(parts[place].row) else { return };
    let times = plan.schedule(difficulty, 1.0, dry_run::distance(&enemy.kit, plan)).follow_ups;
    // The last to be tested goes on along the line, so that the others branch off before it.
    let mut links: Vec<_> = (0..times.len()).collect();
    links.sort_by(|&a, &b| times[b].total_cmp(&times[a]));
    for &link in &links {
        let row = enemy.row_named(&plan.attack().next[link].attack);
        let row = row.filter(|&row| parts.iter().all(|part| part.row != row));
        let Some((row, (_, next))) = row.and_then(|row| Some((row, enemy.plan(row)?))) else {
            continue;
        };
        if parts.len() >= LONGEST_COMBO.into() {
            return;
        }
        let start = parts[place].zero + times[link];
        let line = if parts[place].cut.is_none() && times[link] == times[links[0]] {
            parts[place].cut = Some(start);
            parts[place].line
        } else {
            parts.iter().map(|part| part.line + 1).max().unwrap_or(0)
        };
        let zero = start - lanes::skipped(next, difficulty);
        parts.push(Part { row, line, zero, start, cut: None, after: Some([place, link]) });
        follow(enemy, difficulty, parts, parts.len() - 1);
    }
}
