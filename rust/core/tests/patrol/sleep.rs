use enemy_attacks_core::patrol::{Rect, Sleepers, State, View};
use glam::dvec2;

use crate::level::{Level, standing};

fn view(x: f64, y: f64, width: f64) -> View {
    View(Rect::centred(dvec2(x, y), dvec2(width, width * 9.0 / 16.0)))
}

#[test]
fn exactly_those_near_the_view_wake() {
    let bounds =
        |id: u64| standing((id % 100) as f64 * 7.0 - 350.0, (id / 100) as f64 * 9.0 - 200.0);
    for view in [view(0.0, 0.0, 640.0), view(-9000.0, 511.0, 1920.0), view(0.0, 0.0, 1e30)] {
        let mut sleepers = Sleepers::default();
        (0..5000).for_each(|id| sleepers.insert(id, bounds(id)));
        let mut woken = sleepers.wake(Some(view));
        woken.sort_unstable();
        assert!(!woken.is_empty());
        assert_eq!(woken, (0..5000).filter(|&id| view.is_near(bounds(id))).collect::<Vec<_>>());
        assert_eq!(sleepers.wake(None).len(), 5000 - woken.len());
    }
}

#[test]
fn a_guard_wakes_outside_the_view_and_sleeps_only_farther_out() {
    let at = |tiles| (view(0.0, 0.0, 640.0), standing(tiles, 0.0));
    let near_and_far = |(view, bounds): (View, Rect)| (view.is_near(bounds), view.is_far(bounds));
    assert_eq!(near_and_far(at(14.0)), (true, false));
    assert_eq!(near_and_far(at(18.0)), (false, false));
    assert_eq!(near_and_far(at(22.0)), (false, true));
}

#[test]
fn a_guard_does_not_sleep_in_mid_attack() {
    let mut level = Level::flat("officer", "{}").with_target(1.0);
    level.tick();
    assert!(level.guard.can_sleep());
    level.until(|level| level.guard.state() == State::Attack);
    assert!(!level.guard.can_sleep());
}
