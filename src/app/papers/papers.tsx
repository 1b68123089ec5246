export default function Papers() {
  return null;
}
