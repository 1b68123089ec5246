import { useMemo, useRef } from 'react';
import { encode } from 'uqr';
import { formatCount } from '../../numerics/format.ts';

/** What the largest QR code holds. */
const MOST_BYTES = 2953;

function Modules({ text }: { text: string }) {
  const { size, data } = useMemo(() => encode(text, { border: 4, boostEcc: true }), [text]);
  const path = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ''))).join('');
  return (
    <svg
      viewBox={`0 0 ${size} ${size}`}
      shapeRendering="crispEdges"
      role="img"
      aria-label="QR code of the link"
    >
      <rect width={size} height={size} fill="#fff" />
      <path d={path} />
    </svg>
  );
}

/** Black on white in either theme, as cameras expect. A click fills the screen with it, for the back row. */
export function QrCode({ address }: { address: string }) {
  const enlarged = useRef<HTMLDivElement>(null);
  if (address.length > MOST_BYTES) {
    return (
      <p className="notice">
        This link has {formatCount(address.length)} characters, and a QR code holds {formatCount(MOST_BYTES)}.
      </p>
    );
  }
  return (
    <>
      <button type="button" className="qr" onClick={() => enlarged.current!.showPopover()}>
        <Modules text={address} />
        Enlarge
      </button>
      <div
        ref={enlarged}
        popover="auto"
        className="qr-enlarged"
        onClick={() => enlarged.current!.hidePopover()}
      >
        <Modules text={address} />
      </div>
    </>
  );
}
