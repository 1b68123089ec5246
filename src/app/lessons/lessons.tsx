export default function Lessons() {
  return null;
}
