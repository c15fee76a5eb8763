//! Uses the std140 tools and the shader generator without the renderer.

use manylights::blocks::{BlockList, LightProps};
use manylights::shader::{Chunks, Lighting, ShaderKey};
use manylights::std140::{Basic, Field, Std140Struct, layout};
use manylights::{Light, std140_struct};

std140_struct! {
    /// The build fails if a field is not where std140 puts it.
    struct Fog {
        color: [f32; 3] = "color",
        density: f32 = "density",
    }
}

fn main() {
    println!("layout(std140) uniform uFog {}", Fog::glsl_body());

    for member in layout(&[Field::new("a", Basic::FLOAT), Field::new("m", Basic::matrix(3, 3))]).members {
        println!("{} lies at {} and takes {} bytes", member.name, member.offset, member.size);
    }

    // On wasm32, `gl::Ring::upload` sends such a list by one call, and `gl::Ring::bind` binds its ranges.
    let mut blocks = BlockList::new(256);
    blocks.push(&LightProps::from(&Light::default()));
    println!("the fog goes to {:?}", blocks.push(&Fog { color: [0.5; 3], density: 0.1 }));

    let key = ShaderKey { lighting: Lighting::Few, ..Default::default() };
    println!("{}", key.source(&Chunks::default()).fragment);
}
