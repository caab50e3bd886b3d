var world = Matrix4x4.CreateFromQuaternion(Quaternion.CreateFromAxisAngle(Vector3.UnitY, 0.4f));
var eye = Vector3.Transform(new Vector3(0, 1, 6), Matrix4x4.CreateRotationY(0.3f));
var view = Matrix4x4.CreateLookAt(eye, Vector3.Zero, Vector3.UnitY);
var projection = Matrix4x4.CreatePerspectiveFieldOfView(MathF.PI / 4, 16f / 9f, 0.1f, 100f);

var constants = new SceneConstants();
constants.Mvp = Matrix4x4.Transpose(world * view * projection);
_context.UpdateSubresource(constants, _buffer);
_context.DrawIndexed(36, 0, 0);
