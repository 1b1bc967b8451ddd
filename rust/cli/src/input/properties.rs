//! What holds of reading any `.tres` or model at all. `scripts/fuzz` searches further.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::model;
use super::tres::Resource;

const SCRAPS: &str = r#"(id|move_speed|script|var id| = |"|\\|\\u|&|;|\[resource\]|\[ext_resource id="1"|[(){}\[\]]|\n|\r\n|-?[0-9]e?|inf|狼|.){0,24}"#;

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), cases: 500, ..Default::default() })]

    #[test]
    fn any_resource_gives_sound_stats_or_an_error(lines in SCRAPS, script in SCRAPS) {
        let loaded = Resource::parse(format!("[gd_resource]\n[resource]\nid = \"a\"\n{lines}").as_bytes());
        prop_assert_ne!(loaded.value.is_some(), loaded.has_errors());
        if let Some(resource) = loaded.value {
            resource.script();
            let speed = resource.profile(&script).value.map_or(0.0, |it| it.stats.move_speed);
            prop_assert!(speed.is_finite() && speed >= 0.0);
        }
    }

    #[test]
    fn any_id_and_number_are_read_as_godot_writes_them(id in "(?s).{1,12}", speed in 0.0..1e6) {
        let written = id.replace('\\', r"\\").replace('"', "\\\"");
        let text = format!("[gd_resource]\n[resource]\nid = \"{written}\"\nmove_speed = {speed:e}\n");
        let stats = Resource::parse(text.as_bytes()).value.unwrap().profile("").value.unwrap().stats;
        prop_assert_eq!((stats.id, stats.move_speed), (id, speed));
    }

    #[test]
    fn a_glb_that_is_cut_short_or_has_a_wrong_chunk_length_is_refused(total in 0..40_u32, chunk in 0..40_u32, kept in 0..33_usize) {
        let json = br#"{"asset":{}}"#;
        let whole = [b"glTF\x02\0\0\0", &total.to_le_bytes()[..], &chunk.to_le_bytes(), b"JSON", json].concat();
        prop_assert!(model::read(&whole[..kept]).is_err() || (chunk, kept) == (12, 32));
    }
}
