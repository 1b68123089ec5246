// AssemblyScript: the inner loops that need vector instructions. Pointers are byte offsets.
export { multiply } from './multiply.as';
