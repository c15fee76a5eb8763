// three.js ships no types. The entry's own types name none of it, so that users need none either.
declare module 'three' {
  export const REVISION: string;
  export const ShaderChunk: Record<string, string>;
  export const ShaderLib: Record<string, { fragmentShader: string }>;
  export const Layers: any, Matrix4: any, Vector4: any;
}
