//! `touch_damage`: a body that hurts whoever touches it.

use std::sync::Arc;

use super::Agent;
use super::gate::TOUCH_SLACK;
use crate::combat::State;
use crate::ground::Terrain;
use crate::kit::{Plan, Source};
use crate::moves::{Blow, Striker, Volume};
use crate::shape::Shape;

const USUAL_INTERVAL: f64 = 1.0;

impl Agent<'_> {
    pub(super) fn hurt_by_touch(&mut self, plan: &Arc<Plan>, terrain: &mut dyn Terrain) {
        let clock = self.me.clock;
        if let Some(record) = &mut self.mind.record {
            record.touched.retain(|&(_, until)| !clock.has_passed(until));
        }
        if self.state() == State::Hurt || self.mind.is_decoy() || !self.mind.is_solid(self.step()) {
            return;
        }
        let (apex, facing, controls) =
            (self.me.motor.soles(), self.me.motor.facing(), self.controls);
        let shape = Shape::circle(self.build().radius() + TOUCH_SLACK);
        let heights = Some([apex.y, apex.y + controls.body.height]);
        let blow = Blow {
            // Only a touch that happens takes a serial.
            serial: 0,
            pulse: 0,
            source: Source::Kind,
            owner: self.id,
            damage: plan.damage(controls.damage_scale),
            foes: self.mind.foes(controls, self.me),
            mask: controls.body.mask,
            home: controls.home,
            is_harmless: false,
        };
        let until = clock.now() + self.kit.entry().traits.touch_interval.unwrap_or(USUAL_INTERVAL);
        let mut striker =
            Striker { blow, plan, luck: &mut self.me.luck, world: self.world, terrain };
        striker.each_touched(Volume::Flat { shape, apex, facing, heights }, |striker, id, _| {
            let touched = &mut self.mind.record_mut().touched;
            if touched.iter().all(|&(known, _)| known != id) {
                touched.push((id, until));
                striker.blow.serial = striker.world.serial();
                striker.touch(id, apex, facing, None);
            }
        });
    }
}
