/** What an image file holds besides its pixels. A parser throws if the file is cut short. */
export interface Container {
  /** Comments, EXIF, XMP, IPTC, profiles and unknown blocks, unpacked. */
  metadata: Buffer[];
  /** The offset at which the image ends. */
  end: number;
}
