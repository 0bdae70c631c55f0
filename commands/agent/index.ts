import { remove } from "./delete.ts";
import { fork } from "./fork.ts";
import { setAnyListing, setDisplay, setOwnListing } from "./listing.ts";
import { publish } from "./publish.ts";

export const agentWrites = [publish, fork, setOwnListing, setDisplay, remove, setAnyListing];
