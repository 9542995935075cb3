import "graphiql/style.css";
import "./explorer.css";
import { mount } from "../mount.js";
import { Explorer } from "./explorer.js";

mount(<Explorer />);
