/** An image past one of these is refused before its pixels are decoded. */
export const IMAGE_LIMITS = {
  /** In one frame or page. A phone's largest usual photograph has 108 million. */
  pixels: 120_000_000,
  /** Frames of an animation, or pages. */
  frames: 1000,
  /** In all frames together. */
  totalPixels: 500_000_000,
  /** Of compressed metadata, once it is unpacked. */
  metadataBytes: 32 * 2 ** 20,
} as const;
