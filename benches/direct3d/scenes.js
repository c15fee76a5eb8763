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

/** The most lights for which a program is made for their exact mix. */
export const exactMix = (shading) => scene({ plain: { shading } }, [{ type: 'directional', position: [1, 2, 1] }, ...lamps(7)]);

export function everyFeature(count) {
  const materials = {
    physical: { shading: 'metallic-roughness', ...Object.fromEntries(MAPS.map((map) => [map, { image: 'pixel' }])) },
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
