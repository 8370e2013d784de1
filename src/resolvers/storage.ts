import { Ctx, Query, Resolver } from "type-graphql";
import { StorageType } from "../schema/storage.js";
import type { Context } from "./context.js";

@Resolver()
class StorageResolver {
  @Query(() => StorageType, { description: "How much this caller stores, and may." })
  async storage(@Ctx() { services: { store }, tenantId }: Context): Promise<StorageType> {
    return {
      ...(await store.quotas.usage(tenantId)),
      cachedMolecules: await store.cache.count({ tenantId }),
      cacheLimit: store.cache.limit,
    };
  }
}

export const storageResolvers = [StorageResolver] as const;
