import { groupBy } from "../../base/collections";

/** Finds paths by their last segments. It sorts them only as deep as it is asked, since a path can be long. */
export class PathEndings {
  private bySegment: Map<string | undefined, PathEndings> | undefined;

  /** All of `paths` agree in their last `depth` segments. `keyOf` gives the form in which a path is compared. */
  constructor(
    private readonly paths: readonly string[],
    private readonly keyOf = (path: string) => path,
    private readonly depth = 0,
  ) {}

  /** The paths that are `ending`, or that have it after a `/`. */
  endingIn(ending: string): readonly string[] {
    const segments = this.keyOf(ending).split("/");
    return segments.reduceRight<PathEndings | undefined>((found, each) => found?.before(each), this)?.paths ?? [];
  }

  private before(segment: string): PathEndings | undefined {
    const { paths, keyOf, depth } = this;
    if (!this.bySegment) {
      const segmentOf = (path: string) =>
        keyOf(path)
          .split("/")
          .at(-depth - 1);
      const groups = [...groupBy(paths, segmentOf)];
      this.bySegment = new Map(groups.map(([key, group]) => [key, new PathEndings(group, keyOf, depth + 1)]));
    }
    return this.bySegment.get(segment);
  }
}
