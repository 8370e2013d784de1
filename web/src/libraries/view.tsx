import { useOperation } from "../api/client.js";
import { linkTo, type Parameters } from "../route.js";
import { Card, Heading } from "../ui/layout.js";
import { Await, Empty, Loading } from "../ui/states.js";
import { LibraryDetail } from "./detail.js";
import { LibrariesQuery, type Library } from "./operations.js";
import { Upload } from "./upload.js";

export function LibrariesView({ library: name = "" }: Parameters) {
  const all = useOperation(LibrariesQuery, {}, { staleTime: 0 });
  return (
    <Await query={all} loading="Loading the libraries" failure="The libraries could not be loaded">
      {({ libraries }) => (
        <>
          {libraries.length > 0 && (
            <nav className="chips" aria-label="Libraries">
              <a href={linkTo("libraries")} aria-current={!name}>
                New library
              </a>
              {libraries.map((each) => (
                <a
                  key={each.name}
                  href={linkTo("libraries", { library: each.name })}
                  aria-current={each.name === name}
                >
                  {each.name} · {each.size.toLocaleString("en")}
                </a>
              ))}
            </nav>
          )}
          {name ? (
            <Chosen library={libraries.find((each) => each.name === name)} isListing={all.isFetching} />
          ) : (
            <>
              <Heading title="Libraries">
                <p className="hint">
                  Your own measurements correct the predictions for similar molecules, at once.
                </p>
              </Heading>
              <Card title="New library">
                <Upload />
              </Card>
            </>
          )}
        </>
      )}
    </Await>
  );
}

function Chosen({ library, isListing }: { library: Library | undefined; isListing: boolean }) {
  if (library) return <LibraryDetail key={library.id} library={library} />;
  if (isListing) return <Loading>Loading the library</Loading>;
  return (
    <Empty title="There is no such library">
      It was deleted or renamed, or it belongs to another API key.
    </Empty>
  );
}
