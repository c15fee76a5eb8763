// A ray caster for planes, boxes and spheres, from the manual's formulas. It shares no code with the renderer.

const add = (a, b) => a.map((value, axis) => value + b[axis]);
const times = (a, b) => a.map((value, axis) => value * (b[axis] ?? b));
const minus = (a, b) => add(a, times(b, -1));
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
const unit = (a) => times(a, 1 / Math.hypot(...a));
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const radians = (degrees) => (degrees * Math.PI) / 180;
const linear = (byte) => (byte <= 10.3 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4);
const encoded = (light) => 255 * Math.min(light <= 0.0031308 ? 12.92 * light : 1.055 * light ** (1 / 2.4) - 0.055, 1);

function turn(vector, axis, degrees) {
  const [a, b, sin, cos] = [(axis + 1) % 3, (axis + 2) % 3, Math.sin(radians(degrees)), Math.cos(radians(degrees))];
  return Object.assign([...vector], { [a]: vector[a] * cos - vector[b] * sin, [b]: vector[a] * sin + vector[b] * cos });
}

/** Carries a point (1) or a direction (0) from a thing's own space to the world's. */
function toWorld(document, { position = [0, 0, 0], rotation = [0, 0, 0], scale = 1, group }, vector, isPoint) {
  const turned = [2, 1, 0].reduce((vector, axis) => turn(vector, axis, rotation[axis]), times(vector, scale));
  const inParent = add(turned, times(position, isPoint));
  return group ? toWorld(document, document.groups[group], inParent, isPoint) : inParent;
}

/** An object as a function from a ray to the surface that it meets. */
function solid(document, object) {
  const { type, size, width, depth, radius } = object.shape;
  const centre = toWorld(document, object, [0, 0, 0], 1);
  const axes = [[1, 0, 0], [0, 1, 0], [0, 0, 1]].map((axis) => toWorld(document, object, axis, 0));
  const duals = axes.map((_, at) => cross(axes[(at + 1) % 3], axes[(at + 2) % 3])).map((dual, at) => times(dual, 1 / dot(dual, axes[at])));
  const local = (vector) => duals.map((dual) => dot(dual, vector));
  const combine = (basis, vector) => basis.map((axis, at) => times(axis, vector[at])).reduce(add);
  const sides = size ?? [width, 0, depth];
  return (origin, direction) => {
    const [from, way] = [local(minus(origin, centre)), local(direction)];
    if (type === 'sphere') {
      const middle = -dot(from, way) / dot(way, way);
      const distance = middle - Math.sqrt((radius ** 2 - Math.hypot(...add(from, times(way, middle))) ** 2) / dot(way, way));
      return distance > 0 && { object, distance, face: 0, normal: unit(combine(duals, add(from, times(way, distance)))) };
    }
    const [entries, exits] = [-1, 1].map((end) => way.map((step, axis) => ((end * Math.sign(step) * sides[axis]) / 2 - from[axis]) / step));
    const distance = Math.max(...entries);
    if (!(distance > 0 && distance <= Math.min(...exits))) return false;
    const face = entries.indexOf(distance);
    const normal = way.map((step, axis) => (axis === face ? -Math.sign(step) : 0));
    const down = normal[1] ? [0, 0, normal[1]] : [0, -1, 0];
    const [right, at] = [cross(normal, down), add(from, times(way, distance)).map((value, axis) => value / (sides[axis] || 1))];
    const [tangent, uv] = [unit(combine(axes, right)), [dot(at, right) + 0.5, dot(at, down) + 0.5]];
    return { object, distance, face, uv, tangent, normal: unit(combine(duals, normal)), up: times(combine(axes, down), -1) };
  };
}

/** A map's colour at a point, filtered between its four nearest texels. `images` hold RGBA lists. */
function sample(images, map, [u, v], decode) {
  const { width, height, data } = images[map.image];
  const { scale = [1, 1], rotation = 0, offset = [0, 0] } = map;
  const [s, t] = turn([u * scale[0], v * scale[1], 0], 2, -rotation);
  const [x, y] = [(s + offset[0]) * width - 0.5, (t + offset[1]) * height - 0.5];
  const repeat = (at, size) => ((at % size) + size) % size;
  const corners = [0, 1].flatMap((right) => [0, 1].map((down) => [Math.floor(x) + right, Math.floor(y) + down]));
  const weighted = corners.map(([column, row]) => {
    const first = 4 * (repeat(row, height) * width + repeat(column, width));
    return times(data.slice(first, first + 3).map(decode), (1 - Math.abs(x - column)) * (1 - Math.abs(y - row)));
  });
  return weighted.reduce(add);
}

function lamp(document, light) {
  const { group } = light;
  const growth = Math.max(...[[1, 0, 0], [0, 1, 0], [0, 0, 1]].map((axis) => Math.hypot(...toWorld(document, { group }, axis, 0))));
  const [position, target] = [light.position, light.target ?? [0, 0, 0]].map((point) => toWorld(document, { group }, point, 1));
  return (point) => {
    const axis = unit(minus(target, position));
    if (light.type === 'directional') return { light, way: times(axis, -1), distance: Infinity, strength: 1 };
    const [way, distance] = [unit(minus(position, point)), Math.hypot(...minus(position, point))];
    const [d, [a0, a1, a2]] = [distance / growth, light.attenuation];
    const [inner, outer] = [light.innerAngle, light.outerAngle].map((angle) => Math.cos(radians(angle)));
    const cone = light.type === 'spot' ? clamp((-dot(way, axis) - outer) / (inner - outer), 0, 1) ** 2 : 1;
    return { light, way, distance, strength: (cone * clamp(1 - (d / light.range) ** 4, 0, 1) ** 2) / (a0 + a1 * d + a2 * d * d) };
  };
}

/** Gives, for a place in the picture from its top left: the sRGB there, the hit, and a word that changes at every edge. */
export function rayCaster(document, images, width, height) {
  const [solids, lamps] = [document.objects.map((it) => solid(document, it)), document.lights.map((it) => lamp(document, it))];
  const { position: eye, target, fovY } = document.camera;
  const forward = unit(minus(target, eye));
  const right = unit(cross(forward, [0, 1, 0]));
  const perPixel = (2 * Math.tan(radians(fovY / 2))) / height;
  const nearest = (origin, way) => solids.map((meet) => meet(origin, way)).filter(Boolean).sort((a, b) => a.distance - b.distance)[0];
  return (x, y) => {
    const way = unit([forward, times(right, (x - width / 2) * perPixel), times(cross(forward, right), (y - height / 2) * perPixel)].reduce(add));
    const hit = nearest(eye, way);
    if (!hit) return { color: [0, 0, 0], region: '' };
    const [point, material, tint] = [add(eye, times(way, hit.distance)), document.materials[hit.object.material], hit.object.tint ?? 1];
    const mapped = (key) => times(material[key], material[`${key}Map`] ? sample(images, material[`${key}Map`], hit.uv, linear) : 1);
    const [diffuse, specular] = [times(mapped('diffuse'), tint), mapped('specular')];
    let normal = hit.normal;
    if (material.normalMap) {
      const [across, up, out] = sample(images, material.normalMap, hit.uv, (byte) => byte / 127.5 - 1);
      const bitangent = times(cross(normal, hit.tangent), Math.sign(dot(cross(normal, hit.tangent), hit.up)));
      normal = unit(add(times(add(times(hit.tangent, across), times(bitangent, up)), material.normalScale), times(normal, out)));
    }
    let [sum, region] = [add(times(mapped('emissive'), tint), times(diffuse, document.ambient)), `${document.objects.indexOf(hit.object)} ${hit.face}`];
    for (const { light, way: toLight, distance, strength } of lamps.map((shine) => shine(point))) {
      if (light.shadow && nearest(add(point, times(hit.normal, 1e-7)), toLight)?.distance < distance) region += ' in shadow';
      else {
        const highlight = Math.max(dot(normal, unit(minus(toLight, way))), 0) ** material.shininess;
        const arriving = times(light.color, light.intensity * strength * Math.max(dot(normal, toLight), 0));
        sum = add(sum, times(arriving, add(diffuse, times(specular, highlight))));
      }
    }
    return { color: sum.map(encoded), region, point, hit };
  };
}
