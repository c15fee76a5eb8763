// The CPU's lists: the suns, then each brick's candidates, then the brick of each page of masks.

uniform highp usampler2D uLists;

int listed(int entry) {
  return int(texelFetch(uLists, texelAt(entry), 0).x);
}
