// The scenes whose programs are timed, besides the playground's presets.

const PIXEL = { size: [1, 1], data: '/////w==' };
const IES = 'TILT=NONE\n1 -1 1 3 2 1 2 0 0 0 1 1 9\n0 45 90 0 90 100 80 0 100 30 0';
const MAPS = ['diffuseMap', 'emissiveMap', 'normalMap', 'occlusionMap', 'metallicRoughnessMap', 'specularMap', 'specularIntensityMap'];

const lamps = (count) => Array.from({ length: count }, (_, index) => ({ type: index % 2 ? 'spot' : 'point', position: [index % 7, 3, index % 5] }));
const objects = (materials) => Object.keys(materials).map((material, x) => ({ shape: { type: 'box' }, position: [x, 0, 0], material }));
const scene = (materials, lights, rest) => ({ version: 2, materials, objects: objects(materials), lights, ...rest });

/** A sun and a lamp have shadows. */
export function hardShadows(count, shading) {
  const lights = [{ type: 'directional', position: [1, 2, 1], shadow: true }, { type: 'point', position: [0, 3, 0], shadow: true }, ...lamps(count - 2)];
  return scene({ plain: { shading } }, lights);
}

const allMaps = () => Object.fromEntries(MAPS.map((map) => [map, { image: 'pixel' }]));
const finished = { images: { pixel: PIXEL }, haze: {}, toneMapping: 'agx' };
const dressed = { ...finished, sky: {} };

/** Scenes at the edges of the rule for which exact mixes are made, in src/shader/tailoring.rs. */
export const EXACT_MIXES = {
  '8 lights, Blinn-Phong': scene({ plain: {} }, lamps(8)),
  '8 lights, metallic-roughness': scene({ plain: { shading: 'metallic-roughness' } }, lamps(8)),
  '6 lights, Blinn-Phong, maps, sky and haze': scene({ full: { alphaMode: 'mask', ...allMaps() } }, lamps(6), dressed),
  '8 lights, metallic-roughness, haze': scene({ plain: { shading: 'metallic-roughness' } }, lamps(8), finished),
  '3 lights, metallic-roughness, maps, sky and haze': scene({ full: { shading: 'metallic-roughness', alphaMode: 'mask', ...allMaps() } }, lamps(3), dressed),
  'a sun with a shadow, haze': scene({ plain: { shading: 'metallic-roughness' } }, [{ type: 'directional', position: [1, 2, 1], shadow: true }], finished),
};

export function everyFeature(count) {
  const materials = {
    physical: { shading: 'metallic-roughness', ...allMaps() },
    fence: { alphaMode: 'mask', diffuseMap: { image: 'pixel' } },
    glass: { alphaMode: 'blend', opacity: 0.5 },
  };
  const lights = [
    { type: 'directional', position: [1, 2, 1], shadow: true, radius: 1 },
    { type: 'spot', position: [0, 3, 0], shadow: true, radius: 0.1, cookie: 'pixel', bulb: true },
    { type: 'point', position: [1, 3, 0], shadow: true, radius: 0.02, length: 1, profile: 'down' },
    ...lamps(count - 3),
  ];
  return scene(materials, lights, { images: { pixel: PIXEL }, profiles: { down: IES }, sky: { visible: true }, haze: {}, bloom: {}, toneMapping: 'agx' });
}
