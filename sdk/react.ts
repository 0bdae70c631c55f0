// React as the globals that a page without a build step expects.
import React from "react";
import ReactDOM from "react-dom";
import { createRoot } from "react-dom/client";

if (!("React" in window)) Object.assign(window, { React, ReactDOM: { ...ReactDOM, createRoot } });
