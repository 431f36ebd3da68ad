/** The build makes these files into their text. */

declare module "*.tiles" {
  const text: string;
  export default text;
}

declare module "*.dlx" {
  const text: string;
  export default text;
}
