/** A published file, pinned by commit and checksum. */
export interface SourceFile {
  /** What a local copy is called, if not by the last part of `address`. */
  name: string;
  address: string;
  sha256: string;
}

/** What every public set has. */
export interface PublishedSet {
  name: string;
  credit: string;
  licence: string;
  /** The structures and values. */
  file: SourceFile;
}
