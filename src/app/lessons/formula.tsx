import 'katex/dist/katex.min.css';
import './formula.css';
import katex from 'katex';
import { useLayoutEffect, useRef } from 'react';

/** TeX on a line of its own, shrunk if need be. Untrusted, KaTeX makes no links, images or styles of it. */
export default function Formula({ tex }: { tex: string }) {
  const line = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = line.current!;
    katex.render(tex, element, {
      displayMode: true,
      throwOnError: false,
      strict: false,
      maxSize: 10,
      errorColor: 'var(--fault)',
    });
    const content = element.firstElementChild as HTMLElement;
    const fit = () => (content.style.scale = String(Math.min(element.clientWidth / content.offsetWidth, 1)));
    const observer = new ResizeObserver(fit);
    observer.observe(element);
    observer.observe(content);
    return () => observer.disconnect();
  }, [tex]);
  return <div ref={line} className="formula" />;
}
