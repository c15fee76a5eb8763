//! The faults of drivers, by name. `shaders/quirks.glsl` gets round them; any other driver has the plain shaders.

/// What a driver gets wrong, or does slowly. The default is a driver with no fault.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Quirks {
    /// llvmpipe divides a centroid varying by the `w` at the pixel's middle.
    pub centroid_is_misscaled: bool,
    /// llvmpipe runs a loop's body once more than is asked, an empty loop's too, and stops a shader after 65,535
    /// turns of all its loops.
    pub loop_runs_once_more: bool,
    /// SwiftShader interpolates from projected vertices, and so fails for one in the eye's plane.
    pub eye_plane_breaks_triangles: bool,
    /// Both run every branch for every pixel, and mask what it writes. So what a uniform or a light's type turns off
    /// still takes its time, unless the program leaves it out.
    pub branches_run_both_ways: bool,
    /// Both run on the CPU, which has an instruction for a square root and none for a power.
    pub pow_is_slow: bool,
}

impl Quirks {
    /// Those of the driver with this name. A browser that hides the name may be on any driver, and gets the
    /// work-arounds that change no picture elsewhere and are quick to compile.
    pub fn of_driver(name: &str) -> Self {
        let is_hidden = ["", "Brave", "Mozilla", "WebKit WebGL"].contains(&name);
        let has_word = |word| name.split(|it: char| !it.is_ascii_alphanumeric()).any(|it| it == word);
        let may_be_llvmpipe = has_word("llvmpipe") || is_hidden;
        let is_software = has_word("llvmpipe") || has_word("SwiftShader");
        Self {
            centroid_is_misscaled: may_be_llvmpipe,
            loop_runs_once_more: may_be_llvmpipe,
            eye_plane_breaks_triangles: has_word("SwiftShader"),
            branches_run_both_ways: is_software,
            pow_is_slow: is_software,
        }
    }

    /// The general program that this driver should draw `key` with. It serves any mesh, with or without bloom, and only
    /// a software rasterizer has another for scenes with no sun.
    pub(crate) fn program_for(self, key: super::ShaderKey) -> super::ShaderKey {
        let sunless = key.sunless && self.branches_run_both_ways;
        super::ShaderKey { sunless, vertex_colors: true, bloom: true, ..key }.trimmed()
    }

    /// Each with its name in GLSL.
    pub(super) fn flags(self) -> [(&'static str, bool); 5] {
        let Self {
            centroid_is_misscaled,
            loop_runs_once_more,
            eye_plane_breaks_triangles,
            branches_run_both_ways,
            pow_is_slow,
        } = self;
        [
            ("QUIRK_CENTROID_IS_MISSCALED", centroid_is_misscaled),
            ("QUIRK_LOOP_RUNS_ONCE_MORE", loop_runs_once_more),
            ("QUIRK_EYE_PLANE_BREAKS_TRIANGLES", eye_plane_breaks_triangles),
            ("QUIRK_BRANCHES_RUN_BOTH_WAYS", branches_run_both_ways),
            ("QUIRK_POW_IS_SLOW", pow_is_slow),
        ]
    }
}
