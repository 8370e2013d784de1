import { useInfiniteQuery } from "@tanstack/react-query";
import { request } from "../api/client.js";
import { MeasurementsQuery, type Lipophilicity, type Measurement } from "./operations.js";

/** As in the operation. */
const PAGE = 1000;

interface Page {
  measurements: Measurement[];
  lipophilicity: Lipophilicity[];
}

function byProperty({ pages }: { pages: Page[] }) {
  const lipophilicity = pages.flatMap((page) => page.lipophilicity);
  return {
    PKA: pages.flatMap((page) => page.measurements),
    LOG_D: lipophilicity.filter(({ property }) => property === "LOG_D"),
    LOG_P: lipophilicity.filter(({ property }) => property === "LOG_P"),
  };
}

/** A library's rows, for each property, as far as they have been asked for. */
export function useRows(name: string) {
  return useInfiniteQuery({
    queryKey: ["Measurements", name],
    queryFn: async ({ pageParam: offset, signal }): Promise<Page> =>
      (await request(MeasurementsQuery, { name, offset }, signal)).library ?? {
        measurements: [],
        lipophilicity: [],
      },
    initialPageParam: 0,
    getNextPageParam: ({ measurements, lipophilicity }, _pages, offset) =>
      Math.max(measurements.length, lipophilicity.length) === PAGE ? offset + PAGE : null,
    select: byProperty,
  });
}
