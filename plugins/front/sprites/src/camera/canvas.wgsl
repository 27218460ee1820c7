// Enlarges a canvas. At a whole-number scale this is nearest sampling. In between, while zooming,
// only the screen pixels that straddle two of the canvas's are blended, so nothing shimmers.

#import bevy_sprite::mesh2d_vertex_output::VertexOutput

// The screen pixel of the canvas's top left corner, and the scale.
@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> placing: vec4<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var canvas: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var filtering: sampler;

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let scale = placing.z;
    let at = (in.position.xy - placing.xy) / scale;
    let seam = round(at);
    let sharp = seam + clamp((at - seam) * scale, vec2(-0.5), vec2(0.5));
    return textureSampleLevel(canvas, filtering, sharp / vec2<f32>(textureDimensions(canvas)), 0.0);
}
